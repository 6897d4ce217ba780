; Only what is called is linked, and no question of libdevice's is left for llc to answer.
; RUN: %{root}/libs/backend/tests/inputs/compile llc %s release=false final_module_path=%t.ll \
; RUN:   | FileCheck %s --implicit-check-not=.extern --implicit-check-not=__nv_cos
; RUN: not grep 'call .*reflect' %t.ll

; CHECK: .entry power
; CHECK: ex2.approx
define ptx_kernel void @power(ptr %out, float %x) {
  %y = call float @llvm.exp.f32(float %x)
  store float %y, ptr %out
  ret void
}
