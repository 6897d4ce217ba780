; RUN: rm -rf %t && split-file %s %t
; DEFINE: %{compile} = %{root}/libs/backend/tests/inputs/compile nvvm

; RUN: not %{compile} %t/intrinsic.ll 2>&1 | FileCheck %s --check-prefix=INTRINSIC
; INTRINSIC: libNVVM cannot compile `llvm.nvvm.wgmma.fence.sync.aligned`, in `waits`
; RUN: not %{compile} %t/architecture.ll arch=sm_75 2>&1 | FileCheck %s --check-prefix=ARCHITECTURE
; ARCHITECTURE: redux{{.*}} requires .target sm_80
; RUN: not %{compile} %t/type.ll 2>&1 | FileCheck %s --check-prefix=TYPE
; TYPE: libNVVM cannot compile the type `x86_fp80`, in `copies`

;--- intrinsic.ll
define ptx_kernel void @waits() {
  call void @llvm.nvvm.wgmma.fence.sync.aligned()
  ret void
}

;--- architecture.ll
define ptx_kernel void @sums(i32 %x) {
  %sum = call i32 @llvm.nvvm.redux.sync.add(i32 %x, i32 -1)
  ret void
}

;--- type.ll
define ptx_kernel void @copies(ptr %p) {
  %x = load volatile x86_fp80, ptr %p
  ret void
}
