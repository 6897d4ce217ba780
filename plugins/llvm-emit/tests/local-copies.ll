; RUN: %{opt} -passes=constant-parameters,local-copies,instcombine %s | FileCheck %s
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

@rows = constant [32 x i8] c"0123456789abcdefghijklmnopqrstuv", align 4
@changing = global [32 x i8] zeroinitializer, align 4
; CHECK: @rust_table = {{.*}} constant [8 x i8] c"\07\00\00\00\01\01\01\01"

; CHECK: @parameter(ptr noalias readonly byval({{.*}} "nvvm.grid_constant" %in, ptr byval([16 x i8]) align 4 %changed,
; CHECK-NOT: alloca
; CHECK: getelementptr {{.*}} %in
define ptx_kernel void @parameter(ptr byval([16 x i8]) align 4 %in, ptr byval([16 x i8]) align 4 %changed, i2 %i) {
  %copy = alloca [20 x i8], align 4
  store i32 1, ptr %copy
  %array = getelementptr i8, ptr %copy, i64 4
  call void @llvm.memcpy.p0.p0.i64(ptr %array, ptr %in, i64 16, i1 false)
  %index = zext i2 %i to i64
  %at = getelementptr i32, ptr %array, i64 %index
  %value = load i32, ptr %at
  store i32 %value, ptr %changed
  ret void
}

; CHECK-LABEL: @literal(
; CHECK-NOT: alloca
; CHECK: load i32, ptr addrspace(1)
define i32 @literal(i64 %i) {
  %copy = alloca [8 x i8], align 4
  store i32 7, ptr %copy
  %second = getelementptr i8, ptr %copy, i64 4
  call void @llvm.memset.p0.i64(ptr %second, i8 1, i64 4, i1 false)
  %at = getelementptr i32, ptr %copy, i64 %i
  %value = load i32, ptr %at
  ret i32 %value
}

; CHECK-LABEL: @overwritten(
; CHECK: alloca
define i32 @overwritten(i64 %i, i1 %again) {
  %copy = alloca [8 x i8], align 8
  store i64 7, ptr %copy
  br i1 %again, label %change, label %read
change:
  store i64 8, ptr %copy
  br label %read
read:
  %at = getelementptr i32, ptr %copy, i64 %i
  %value = load i32, ptr %at
  ret i32 %value
}

; CHECK-LABEL: @row(
; CHECK-NOT: alloca
; CHECK: ret
define i32 @row(i64 %row, i64 %i) {
  %copy = alloca [8 x i8], align 4
  %from = getelementptr [8 x i8], ptr @rows, i64 %row
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %from, i64 8, i1 false)
  %at = getelementptr i32, ptr %copy, i64 %i
  %value = load i32, ptr %at
  ret i32 %value
}

; The copy is of an earlier turn's row.
; CHECK-LABEL: @earlier_row(
; CHECK: alloca
define void @earlier_row(i64 %i) {
entry:
  %copy = alloca [8 x i8], align 4
  br label %loop
loop:
  %row = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr [8 x i8], ptr @rows, i64 %row
  %at = getelementptr i32, ptr %copy, i64 %i
  %value = load i32, ptr %at
  store volatile i32 %value, ptr @changing
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %from, i64 8, i1 false)
  %next = add i64 %row, 1
  br label %loop
}

; CHECK-LABEL: @snapshot(
; CHECK: alloca
define i32 @snapshot(i64 %i) {
  %copy = alloca [32 x i8], align 4
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr @changing, i64 32, i1 false)
  store i32 1, ptr @changing
  %at = getelementptr i32, ptr %copy, i64 %i
  %value = load i32, ptr %at
  ret i32 %value
}
