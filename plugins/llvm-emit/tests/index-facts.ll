; RUN: %{opt} -passes=index-facts,correlated-propagation %s | FileCheck %s

; CHECK-LABEL: @checked(
; CHECK: [[INSIDE:%.*]] = icmp ult i64 %i, %len
; CHECK-NEXT: select i1 %valid, i1 [[INSIDE]], i1 false
; CHECK: getelementptr i32, ptr %p, i64 %i
; CHECK: ret i64 %index
define i64 @checked(ptr %p, i64 %len, i64 %i, i1 %valid) {
  %index = select i1 %valid, i64 %i, i64 -1
  %element = getelementptr i32, ptr %p, i64 %index
  %inside = icmp ult i64 %index, %len
  br i1 %inside, label %some, label %none
some:
  store i32 0, ptr %element
  ret i64 0
none:
  ret i64 %index
}

; This holds for an invalid index too, if `len` is huge.
; CHECK-LABEL: @at_most(
; CHECK: icmp ule i64 %index, %len
define i1 @at_most(i64 %len, i64 %i, i1 %valid) {
  %index = select i1 %valid, i64 %i, i64 -1
  %inside = icmp ule i64 %index, %len
  ret i1 %inside
}

; CHECK-LABEL: @exact_block(
; CHECK: range(i32 0, 16) {{.*}}tid.x
; CHECK: add {{.*}} %x, 4
define ptx_kernel void @exact_block(ptr %p) "nvvm.reqntid"="16,4" {
  %x = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %rows = call i32 @llvm.nvvm.read.ptx.sreg.ntid.y()
  %sum = add i32 %x, %rows
  store i32 %sum, ptr %p
  ret void
}

; The 64 threads may lie along any axis.
; CHECK-LABEL: @largest_block(
; CHECK: range(i32 0, 64) {{.*}}tid.y
define ptx_kernel void @largest_block(ptr %p) "nvvm.maxntid"="64,1,1" {
  %y = call i32 @llvm.nvvm.read.ptx.sreg.tid.y()
  store i32 %y, ptr %p
  ret void
}
