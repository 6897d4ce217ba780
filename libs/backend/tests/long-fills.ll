; A long fill of a local array of bytes goes by whole words, and stays a loop.
; RUN: %S/inputs/compile llc %s | FileCheck %s
; RUN: %S/inputs/compile nvvm %s | FileCheck %s

; CHECK: st.local.{{(v2.)?[bu]64}}
; CHECK-NOT: +512]
; CHECK: bra
define ptx_kernel void @fill(ptr %out, i64 %index, i8 %byte) {
  %array = alloca [1024 x i8], align 1
  call void @llvm.memset.p0.i64(ptr %array, i8 %byte, i64 1024, i1 false)
  %element = getelementptr i8, ptr %array, i64 %index
  %value = load volatile i8, ptr %element
  store i8 %value, ptr %out
  ret void
}
