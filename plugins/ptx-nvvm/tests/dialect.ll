; DEFINE: %{compile} = %{root}/libs/backend/tests/inputs/compile nvvm %s final_module_path=%t.ll
; RUN: %{compile} | FileCheck %s --check-prefix=PTX
; RUN: FileCheck %s --check-prefixes=CHECK,OLD <%t.ll
; RUN: not grep -E ' (ptr|poison|freeze|fneg|nsw|nneg|disjoint|noundef|range)\b|assume|umin' %t.ll
; RUN: %{compile} arch=sm_100 | FileCheck %s --check-prefix=PTX
; RUN: FileCheck %s --check-prefixes=CHECK,NEW <%t.ll

; OLD: define void @newer([1 x i64]* byval align 8
; NEW: define void @newer([1 x i64]* byval([1 x i64]) align 8
; CHECK-SAME: i8* noalias nocapture readonly
; PTX: .maxntid 128, 2
; PTX: ld.global.nc
define ptx_kernel void @newer(ptr byval(i64) %block, ptr noalias readonly captures(none) %in, ptr %out, i32 noundef %n) "nvvm.maxntid"="128,2" {
  ; CHECK: load i32, i32* %{{.*}}, align 4
  %loaded = load i32, ptr %in, !range !{i32 0, i32 9}
  ; What may be undefined is pinned to one value. What cannot be is used as it is.
  ; CHECK: asm "mov.b32 $0, $1;"
  ; CHECK-NOT: asm
  %pinned = freeze i32 %loaded
  %next = add nsw i32 %n, 1
  %same = freeze i32 %next
  %least = call i32 @llvm.umin.i32(i32 %pinned, i32 %same)
  %odd = or disjoint i32 %least, 1
  call void @llvm.assume(i1 true) ["align"(ptr %out, i64 4)]
  %real = uitofp nneg i32 %odd to float
  ; CHECK: fsub float -0.000000e+00,
  %negated = fneg float %real
  %product = fmul float %negated, %real
  %pair = insertvalue { float, i32 } poison, float %product, 0
  store { float, i32 } %pair, ptr %out
  ret void
}

; PTX-LABEL: .entry waits
; PTX: {{bra|call}}
define ptx_kernel void @waits() {
  call void @forever()
  ret void
}

define internal void @forever() noinline {
  br label %again
again:
  br label %again
}

; CHECK: !nvvm.annotations =
; CHECK: @newer, !"kernel", i32 1}
