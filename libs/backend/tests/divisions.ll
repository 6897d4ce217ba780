; Which divisions and roots share a test. tests/simt/divisions.py checks their results.
; RUN: %S/inputs/compile llc %s final_module_path=%t.ll > %t.ptx
; RUN: FileCheck %s < %t.ll
; RUN: FileCheck %s --check-prefix=GROUPED < %t.ptx
; RUN: %S/inputs/compile nvvm %s | FileCheck %s --check-prefix=GROUPED
; RUN: %S/inputs/compile llc %s group_divisions=false | not grep approx
; RUN: %S/inputs/compile llc %s fast_div=true fast_sqrt=true | not grep setp

; The exact operations stay behind the branch.
; GROUPED-LABEL: .entry inverse_length
; GROUPED: rsqrt.approx.ftz.f32
; GROUPED-NOT: {{sqrt|rcp|div}}.rn
; GROUPED: bra
; GROUPED: sqrt.rn.f32

; A root that passes its test is a safe divisor.
; CHECK-LABEL: @inverse_length(
; CHECK: fcmp oge float {{.*}}, 0x3CE0000000000000
; CHECK-NOT: fcmp
; CHECK: br i1
; CHECK: @llvm.sqrt.f32
; CHECK-NEXT: fdiv
define ptx_kernel void @inverse_length(ptr %out, float %x) {
  %root = call float @llvm.sqrt.f32(float %x)
  %inverse = fdiv float 1.0, %root
  store float %inverse, ptr %out
  ret void
}

; The square is not small, and a NaN from its root reaches the quotient. The product waits for the test.
; CHECK-LABEL: @softened(
; CHECK-COUNT-1: fcmp
; CHECK-NOT: fcmp
; CHECK-COUNT-2: phi float
; CHECK-NEXT: %other = fmul
define ptx_kernel void @softened(ptr %out, float %x, float %y) {
  %product = fmul float %y, %y
  %square = fadd float %product, 0.5
  %root = call float @llvm.sqrt.f32(float %square)
  %other = fmul float %root, %x
  %q = fdiv float %x, %root
  store volatile float %q, ptr %out
  store volatile float %other, ptr %out
  ret void
}

; Nothing is known, so both numerators and both quotients are tested.
; CHECK-LABEL: @unknown(
; CHECK-COUNT-4: fcmp
; CHECK: br i1
define ptx_kernel void @unknown(ptr %out, float %x, float %y) {
  %a = fdiv float %x, %y
  %b = fdiv float %y, %x
  %sum = fadd float %a, %b
  store float %sum, ptr %out
  ret void
}

; A result that may be wrong is neither stored nor made an index, and doubles are left alone.
; CHECK-LABEL: @apart(
; CHECK-NOT: approx
; CHECK: ret void
define ptx_kernel void @apart(ptr %out, float %x, float %y, double %z) {
  %a = fdiv float %x, %y
  store volatile float %a, ptr %out
  %b = fdiv float %y, %x
  %index = fptosi float %b to i32
  %c = fdiv float %x, 3.0
  %d = fdiv double 1.0, %z
  %e = fdiv double 3.0, %d
  %place = getelementptr float, ptr %out, i32 %index
  store volatile float %c, ptr %place
  store volatile double %e, ptr %out
  ret void
}
