; A pointer read from constant memory may point to constant memory, so the read through it stays generic.
; RUN: %{root}/libs/backend/tests/inputs/compile nvvm %s arch=sm_90 | FileCheck %s --implicit-check-not=ld.global
; RUN: %{root}/libs/backend/tests/inputs/compile nvvm %s arch=sm_100 | FileCheck %s --implicit-check-not=ld.global

; CHECK: ld.const.{{[bu]}}64
; CHECK: ld.{{[bu]}}32
@five = internal addrspace(4) constant i32 5
@six = internal addrspace(4) constant i32 6
@table = internal addrspace(4) constant [2 x ptr] [ptr addrspacecast (ptr addrspace(4) @five to ptr),
                                                   ptr addrspacecast (ptr addrspace(4) @six to ptr)]

define ptx_kernel void @look_up(ptr addrspace(1) %out, i64 %index) {
  %entry = getelementptr ptr, ptr addrspacecast (ptr addrspace(4) @table to ptr), i64 %index
  %pointer = load ptr, ptr %entry
  %value = load i32, ptr %pointer
  store i32 %value, ptr addrspace(1) %out
  ret void
}

; The same holds for a table in read-only global memory.
; RUN: sed 's/^@table = internal addrspace(4)/@table = internal addrspace(1)/; s/addrspace(4) @table/addrspace(1) @table/' %s > %t.ll
; RUN: %{root}/libs/backend/tests/inputs/compile nvvm %t.ll arch=sm_90 | FileCheck %s --check-prefix=GLOBAL
; GLOBAL: ld.global{{.*}}64
; GLOBAL: ld.{{[bu]}}32
