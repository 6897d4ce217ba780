; RUN: rm -rf %t && split-file %s %t
; DEFINE: %{compile} = %{root}/libs/backend/tests/inputs/compile nvvm

; RUN: not %{compile} %t/intrinsic.ll 2>&1 | FileCheck %s --check-prefix=INTRINSIC
; INTRINSIC: libNVVM cannot compile `llvm.nvvm.barrier.cta.sync.aligned.all`, in `waits`
; RUN: not %{compile} %t/type.ll 2>&1 | FileCheck %s --check-prefix=TYPE
; TYPE: libNVVM cannot compile the type `bfloat`, in `copies`

;--- intrinsic.ll
define ptx_kernel void @waits() {
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  ret void
}

;--- type.ll
define ptx_kernel void @copies(ptr %p) {
  %x = load volatile bfloat, ptr %p
  ret void
}
