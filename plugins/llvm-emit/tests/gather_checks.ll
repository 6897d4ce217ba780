; RUN: %{opt} -passes=gather-checks %s | FileCheck %s

declare void @panic(i64) noreturn

; CHECK-LABEL: @gather(
; CHECK: icmp ne i64 %len, 0
; CHECK: br i1 %inside
; CHECK: [[GREATEST:%.+]] = call i32 @llvm.umax.i32(i32 %greatest, i32 %column)
; CHECK: [[CLAMPED:%.+]] = call i32 @llvm.umin.i32(i32 %column, i32 [[LAST:%.+]])
; CHECK: [[INDEX:%.+]] = zext i32 [[CLAMPED]] to i64
; CHECK-NOT: br
; CHECK: %at = getelementptr inbounds i32, ptr %x, i64 [[INDEX]]
; CHECK: br i1 %more
; CHECK: icmp ule i32 [[GREATEST]], [[LAST]]
; CHECK: @llvm.trap
define ptx_kernel void @gather(ptr %columns, i64 range(i64 0, 2305843009213693952) %count, ptr %x, i64 noundef range(i64 0, 2305843009213693952) %len, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %latch ]
  %inside = icmp ult i64 %i, %count
  br i1 %inside, label %body, label %short
body:
  %from = getelementptr i32, ptr %columns, i64 %i
  %column = load i32, ptr %from
  %index = zext i32 %column to i64
  %ok = icmp ult i64 %index, %len
  br i1 %ok, label %latch, label %fail
latch:
  %at = getelementptr inbounds i32, ptr %x, i64 %index
  %value = load i32, ptr %at
  %sum.next = add i32 %sum, %value
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, 100
  br i1 %more, label %loop, label %exit
fail:
  call void @llvm.trap()
  unreachable
short:
  call void @llvm.trap()
  unreachable
exit:
  store i32 %sum.next, ptr %out
  ret void
}

; CHECK-LABEL: @report(
; CHECK: br i1 %ok, label %latch, label %fail
define ptx_kernel void @report(ptr %columns, i64 range(i64 0, 2305843009213693952) %count, ptr %x, i64 noundef range(i64 0, 2305843009213693952) %len, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %latch ]
  %inside = icmp ult i64 %i, %count
  br i1 %inside, label %body, label %short
body:
  %from = getelementptr i32, ptr %columns, i64 %i
  %column = load i32, ptr %from
  %index = zext i32 %column to i64
  %ok = icmp ult i64 %index, %len
  br i1 %ok, label %latch, label %fail
latch:
  %at = getelementptr inbounds i32, ptr %x, i64 %index
  %value = load i32, ptr %at
  %sum.next = add i32 %sum, %value
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, 100
  br i1 %more, label %loop, label %exit
fail:
  call void @panic(i64 %index)
  unreachable
short:
  call void @llvm.trap()
  unreachable
exit:
  store i32 %sum.next, ptr %out
  ret void
}

; CHECK-LABEL: @stores(
; CHECK: br i1 %ok, label %latch, label %fail
define ptx_kernel void @stores(ptr %columns, i64 range(i64 0, 2305843009213693952) %count, ptr %x, i64 noundef range(i64 0, 2305843009213693952) %len, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %latch ]
  %inside = icmp ult i64 %i, %count
  br i1 %inside, label %body, label %short
body:
  %from = getelementptr i32, ptr %columns, i64 %i
  %column = load i32, ptr %from
  %index = zext i32 %column to i64
  %ok = icmp ult i64 %index, %len
  br i1 %ok, label %latch, label %fail
latch:
  %at = getelementptr inbounds i32, ptr %x, i64 %index
  %value = load i32, ptr %at
  store i32 0, ptr %at
  %sum.next = add i32 %sum, %value
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, 100
  br i1 %more, label %loop, label %exit
fail:
  call void @llvm.trap()
  unreachable
short:
  call void @llvm.trap()
  unreachable
exit:
  store i32 %sum.next, ptr %out
  ret void
}

; CHECK-LABEL: @divides(
; CHECK: br i1 %ok, label %latch, label %fail
define ptx_kernel void @divides(ptr %columns, i64 range(i64 0, 2305843009213693952) %count, ptr %x, i64 noundef range(i64 0, 2305843009213693952) %len, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %latch ]
  %inside = icmp ult i64 %i, %count
  br i1 %inside, label %body, label %short
body:
  %from = getelementptr i32, ptr %columns, i64 %i
  %column = load i32, ptr %from
  %index = zext i32 %column to i64
  %ok = icmp ult i64 %index, %len
  br i1 %ok, label %latch, label %fail
latch:
  %at = getelementptr inbounds i32, ptr %x, i64 %index
  %value = load i32, ptr %at
  %room = sub i64 %len, %index
  %share = udiv i64 1, %room
  %sum.next = add i32 %sum, %value
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, 100
  br i1 %more, label %loop, label %exit
fail:
  call void @llvm.trap()
  unreachable
short:
  call void @llvm.trap()
  unreachable
exit:
  store i32 %sum.next, ptr %out
  ret void
}

; Only the check keeps the second load in bounds.
; CHECK-LABEL: @derived(
; CHECK: br i1 %ok, label %latch, label %fail
define ptx_kernel void @derived(ptr %columns, i64 range(i64 0, 2305843009213693952) %count, ptr %x, i64 noundef range(i64 0, 2305843009213693952) %len, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %latch ]
  %inside = icmp ult i64 %i, %count
  br i1 %inside, label %body, label %short
body:
  %from = getelementptr i32, ptr %columns, i64 %i
  %column = load i32, ptr %from
  %index = zext i32 %column to i64
  %ok = icmp ult i64 %index, %len
  br i1 %ok, label %latch, label %fail
latch:
  %at = getelementptr inbounds i32, ptr %x, i64 %index
  %value = load i32, ptr %at
  %half = lshr i64 %index, 1
  %near = getelementptr i32, ptr %x, i64 %half
  %other = load i32, ptr %near
  %sum.next = add i32 %sum, %value
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, 100
  br i1 %more, label %loop, label %exit
fail:
  call void @llvm.trap()
  unreachable
short:
  call void @llvm.trap()
  unreachable
exit:
  store i32 %sum.next, ptr %out
  ret void
}

; This check also shows that `%i` is below the length, which another load may rely on.
; CHECK-LABEL: @offset(
; CHECK: br i1 %ok, label %latch, label %fail
define ptx_kernel void @offset(ptr %columns, i64 range(i64 0, 2305843009213693952) %count, ptr %x, i64 noundef range(i64 0, 2305843009213693952) %len, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %latch ]
  %inside = icmp ult i64 %i, %count
  br i1 %inside, label %body, label %short
body:
  %from = getelementptr i32, ptr %columns, i64 %i
  %column = load i32, ptr %from
  %wide = zext i32 %column to i64
  %index = add nuw i64 %wide, %i
  %ok = icmp ult i64 %index, %len
  br i1 %ok, label %latch, label %fail
latch:
  %at = getelementptr inbounds i32, ptr %x, i64 %index
  %value = load i32, ptr %at
  %sum.next = add i32 %sum, %value
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, 100
  br i1 %more, label %loop, label %exit
fail:
  call void @llvm.trap()
  unreachable
short:
  call void @llvm.trap()
  unreachable
exit:
  store i32 %sum.next, ptr %out
  ret void
}

; Only the trap may keep the loop from reading past the last column.
; CHECK-LABEL: @unchecked_columns(
; CHECK: br i1 %ok, label %latch, label %fail
define ptx_kernel void @unchecked_columns(ptr %columns, i64 range(i64 0, 2305843009213693952) %count, ptr %x, i64 noundef range(i64 0, 2305843009213693952) %len, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %latch ]
  %inside = icmp ult i64 %i, %len
  br i1 %inside, label %body, label %short
body:
  %from = getelementptr i32, ptr %columns, i64 %i
  %column = load i32, ptr %from
  %index = zext i32 %column to i64
  %ok = icmp ult i64 %index, %len
  br i1 %ok, label %latch, label %fail
latch:
  %at = getelementptr inbounds i32, ptr %x, i64 %index
  %value = load i32, ptr %at
  %sum.next = add i32 %sum, %value
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, 100
  br i1 %more, label %loop, label %exit
fail:
  call void @llvm.trap()
  unreachable
short:
  call void @llvm.trap()
  unreachable
exit:
  store i32 %sum.next, ptr %out
  ret void
}

; Nothing says that the clamped index is in `%x`.
; CHECK-LABEL: @other_length(
; CHECK: br i1 %ok, label %latch, label %fail
define ptx_kernel void @other_length(ptr %columns, i64 range(i64 0, 2305843009213693952) %count, ptr %x, i64 noundef range(i64 0, 2305843009213693952) %len, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %latch ]
  %inside = icmp ult i64 %i, %count
  br i1 %inside, label %body, label %short
body:
  %from = getelementptr i32, ptr %columns, i64 %i
  %column = load i32, ptr %from
  %index = zext i32 %column to i64
  %ok = icmp ult i64 %index, %count
  br i1 %ok, label %latch, label %fail
latch:
  %at = getelementptr inbounds i32, ptr %x, i64 %index
  %value = load i32, ptr %at
  %sum.next = add i32 %sum, %value
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, 100
  br i1 %more, label %loop, label %exit
fail:
  call void @llvm.trap()
  unreachable
short:
  call void @llvm.trap()
  unreachable
exit:
  store i32 %sum.next, ptr %out
  ret void
}

; The load covers the next element too.
; CHECK-LABEL: @past_element(
; CHECK: br i1 %ok, label %latch, label %fail
define ptx_kernel void @past_element(ptr %columns, i64 range(i64 0, 2305843009213693952) %count, ptr %x, i64 noundef range(i64 0, 2305843009213693952) %len, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %latch ]
  %inside = icmp ult i64 %i, %count
  br i1 %inside, label %body, label %short
body:
  %from = getelementptr i32, ptr %columns, i64 %i
  %column = load i32, ptr %from
  %index = zext i32 %column to i64
  %ok = icmp ult i64 %index, %len
  br i1 %ok, label %latch, label %fail
latch:
  %at = getelementptr inbounds i32, ptr %x, i64 %index
  %pair = load i64, ptr %at
  %value = trunc i64 %pair to i32
  %sum.next = add i32 %sum, %value
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, 100
  br i1 %more, label %loop, label %exit
fail:
  call void @llvm.trap()
  unreachable
short:
  call void @llvm.trap()
  unreachable
exit:
  store i32 %sum.next, ptr %out
  ret void
}
