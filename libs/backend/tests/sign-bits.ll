; `neg` and `abs` lose a NaN's sign and payload, so they serve only where no one can tell.
; RUN: %S/inputs/compile llc %s | FileCheck %s
; RUN: %S/inputs/compile nvvm %s | FileCheck %s
; RUN: %S/inputs/compile nvvm %s arch=sm_100 | FileCheck %s

; CHECK-LABEL: .entry seen
; CHECK-DAG: xor.b32 {{.*}}, 0x80000000;
; CHECK-DAG: and.b32 {{.*}}, 0x7FFFFFFF;
; CHECK-DAG: xor.b64 {{.*}}, 0x8000000000000000;
; CHECK-DAG: and.b16 {{.*}}, 0x7FFF;
define ptx_kernel void @seen(ptr %out, float %single, double %double, half %half, i32 %choice) {
  %size = call float @llvm.fabs.f32(float %single)
  %negative = fneg float %size
  %key = bitcast float %negative to i32
  store volatile i32 %key, ptr %out
  %opposite = fneg double %double
  %flip = icmp eq i32 %choice, 0
  %either = select i1 %flip, double %opposite, double 1.0
  store volatile double %either, ptr %out
  %small = call half @llvm.fabs.f16(half %half)
  store volatile half %small, ptr %out
  ret void
}

; CHECK-LABEL: .entry computed
; CHECK: abs.f32
define ptx_kernel void @computed(ptr %out, float %x, float %y) {
  %size = call float @llvm.fabs.f32(float %x)
  %sum = fadd float %size, %y
  store float %sum, ptr %out
  ret void
}
