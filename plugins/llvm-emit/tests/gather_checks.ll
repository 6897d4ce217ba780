; RUN: %{opt} -passes=gather-checks %s | FileCheck %s

declare void @panic(i64) noreturn

; CHECK-LABEL: @gather(
; CHECK: icmp ne i64 %len, 0
; CHECK: [[GREATEST:%.+]] = call i32 @llvm.umax.i32(i32 %greatest, i32 %column)
; CHECK: [[CLAMPED:%.+]] = call i32 @llvm.umin.i32(i32 %column, i32 [[LAST:%.+]])
; CHECK: [[INDEX:%.+]] = zext i32 [[CLAMPED]] to i64
; CHECK-NOT: br
; CHECK: %at = getelementptr inbounds i32, ptr %x, i64 [[INDEX]]
; CHECK: br i1 %more
; CHECK: icmp ule i32 [[GREATEST]], [[LAST]]
; CHECK: @llvm.trap
define i32 @gather(ptr %columns, ptr %x, i64 noundef %len) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %latch ]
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
exit:
  ret i32 %sum.next
}

; CHECK-LABEL: @report(
; CHECK: br i1 %ok, label %latch, label %fail
define i32 @report(ptr %columns, ptr %x, i64 noundef %len) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %latch ]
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
exit:
  ret i32 %sum.next
}

; CHECK-LABEL: @stores(
; CHECK: br i1 %ok, label %latch, label %fail
define i32 @stores(ptr %columns, ptr %x, i64 noundef %len) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %latch ]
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
exit:
  ret i32 %sum.next
}

; CHECK-LABEL: @divides(
; CHECK: br i1 %ok, label %latch, label %fail
define i32 @divides(ptr %columns, ptr %x, i64 noundef %len) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %latch ]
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
exit:
  ret i32 %sum.next
}

; Only the check keeps the second load in bounds.
; CHECK-LABEL: @derived(
; CHECK: br i1 %ok, label %latch, label %fail
define i32 @derived(ptr %columns, ptr %x, i64 noundef %len) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %latch ]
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
exit:
  ret i32 %sum.next
}

; This check also shows that `%i` is below the length, which another load may rely on.
; CHECK-LABEL: @offset(
; CHECK: br i1 %ok, label %latch, label %fail
define i32 @offset(ptr %columns, ptr %x, i64 noundef %len) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %sum.next, %latch ]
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
exit:
  ret i32 %sum.next
}
