; RUN: %S/inputs/compile llc %s | FileCheck %s
; RUN: %S/inputs/compile nvvm %s | FileCheck %s
; RUN: %S/inputs/compile nvvm %s arch=sm_100 | FileCheck %s

; CHECK-LABEL: .entry stops
; CHECK: trap;
define ptx_kernel void @stops(ptr %out, i32 %x) {
  %bad = icmp eq i32 %x, 0
  br i1 %bad, label %fail, label %work
fail:
  call void asm sideeffect "// gives up", ""()
  unreachable
work:
  store i32 %x, ptr %out
  ret void
}

; A remainder by division and truncation would be wrong once the quotient is large.
; CHECK-LABEL: .entry remainder
; CHECK: bra
define ptx_kernel void @remainder(ptr %out, double %x, double %y) {
  %r = frem double %x, %y
  store double %r, ptr %out
  ret void
}

; The product is rounded to a float before it is rounded to an integer.
; CHECK-LABEL: .entry rounds
; CHECK: add.rz.f32
define ptx_kernel void @rounds(ptr %out, float %x) {
  %square = fmul float %x, %x
  %r = call float @llvm.round.f32(float %square)
  store float %r, ptr %out
  ret void
}

; CHECK-LABEL: .entry copies
; CHECK: ld.global.{{(nc\.)?[bu]}}64
define ptx_kernel void @copies(ptr %to, ptr %from, i64 %n) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %to, ptr align 8 %from, i64 %n, i1 false)
  ret void
}
