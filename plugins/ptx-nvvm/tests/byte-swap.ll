; RUN: %{root}/libs/backend/tests/inputs/compile nvvm %s | FileCheck %s

; CHECK: prmt.b32
; CHECK-NOT: shl
define ptx_kernel void @swap(ptr %out, i32 %x) {
  %swapped = call i32 @llvm.bswap.i32(i32 %x)
  store i32 %swapped, ptr %out
  ret void
}
