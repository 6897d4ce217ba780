; RUN: %{root}/libs/backend/tests/inputs/compile llc %s arch=sm_90 | FileCheck %s --implicit-check-not=min.u64

; CHECK-COUNT-3: setp.{{..}}.u64
define ptx_kernel void @three_lengths(ptr %out, i64 %i, i64 %a, i64 %b, i64 %c) {
  %in.a = icmp ult i64 %i, %a
  %in.b = icmp ult i64 %i, %b
  %in.c = icmp ult i64 %i, %c
  %two = and i1 %in.a, %in.b
  %all = and i1 %two, %in.c
  store i1 %all, ptr %out
  ret void
}
