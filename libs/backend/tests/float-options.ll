; Each float option has the same effect on both backends, and on libNVVM's two generations.
; DEFINE: %{options} =
; DEFINE: %{expect} =
; DEFINE: %{check} = \
; DEFINE:   %S/inputs/compile llc %s %{options} | FileCheck %s --check-prefix=%{expect} && \
; DEFINE:   %S/inputs/compile nvvm %s %{options} | FileCheck %s --check-prefix=%{expect} && \
; DEFINE:   %S/inputs/compile nvvm %s arch=sm_100 %{options} | FileCheck %s --check-prefix=%{expect}

; REDEFINE: %{expect} = PLAIN
; RUN: %{check}
; REDEFINE: %{options} = ftz=true
; REDEFINE: %{expect} = FTZ
; RUN: %{check}
; REDEFINE: %{options} = fast_sqrt=true
; REDEFINE: %{expect} = SQRT
; RUN: %{check}
; REDEFINE: %{options} = fast_div=true
; REDEFINE: %{expect} = DIV
; RUN: %{check}
; REDEFINE: %{options} = fma_contraction=false
; REDEFINE: %{expect} = APART
; RUN: %{check}

; PLAIN-LABEL: .entry divide
; PLAIN: div.rn.f32
; FTZ-LABEL: .entry divide
; FTZ: div.rn.ftz.f32
; SQRT-LABEL: .entry divide
; SQRT: div.rn.f32
; DIV-LABEL: .entry divide
; DIV: div.full.f32
define ptx_kernel void @divide(ptr %out, float %a, float %b) {
  %q = fdiv float %a, %b
  store float %q, ptr %out
  ret void
}

; PLAIN-LABEL: .entry roots
; PLAIN-COUNT-2: sqrt.rn.f32
; FTZ-LABEL: .entry roots
; FTZ-COUNT-2: sqrt.rn.ftz.f32
; SQRT-LABEL: .entry roots
; SQRT-COUNT-2: sqrt.approx.f32
; DIV-LABEL: .entry roots
; DIV-COUNT-2: sqrt.rn.f32
define ptx_kernel void @roots(ptr %out, float %a) {
  %b = call float @llvm.sqrt.f32(float %a)
  %c = call float @__nv_sqrtf(float %b)
  store float %c, ptr %out
  ret void
}
declare float @__nv_sqrtf(float)

; ptxas may fuse a `mul` and an `add` unless they name their rounding.
; PLAIN-LABEL: .entry multiply_add
; PLAIN-COUNT-4: fma.rn.f32
; FTZ-LABEL: .entry multiply_add
; FTZ-COUNT-4: fma.rn.ftz.f32
; APART-LABEL: .entry multiply_add
; APART: mul.rn.f32
; APART-NEXT: add.rn.f32
; APART-NEXT: mul.rn.f32
; APART-NEXT: add.rn.f32
; APART-NEXT: mul.rn.f32
; APART-NEXT: add.rn.f32
; APART-NEXT: fma.rn.f32
define ptx_kernel void @multiply_add(ptr %out, float %a, float %b) {
  %product = fmul float %a, %b
  %c = fadd float %product, %b
  %flagged = fmul fast float %c, %c
  %d = fadd fast float %flagged, %c
  %e = call float @llvm.fmuladd.f32(float %d, float %d, float %d)
  %f = call float @llvm.fma.f32(float %e, float %e, float %e)
  store float %f, ptr %out
  ret void
}
