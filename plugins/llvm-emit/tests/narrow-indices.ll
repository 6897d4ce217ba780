; RUN: %{opt} -passes=share-addresses,narrow-arithmetic,early-cse %s | FileCheck %s

; CHECK-LABEL: @neighbours(
; CHECK: [[RIGHT:%.*]] = getelementptr i8, ptr %here, i64 4
; CHECK-NEXT: store i32 1, ptr [[RIGHT]]
; CHECK: [[ROW:%.*]] = getelementptr i8, ptr %here, i64 %
; CHECK-NEXT: [[BELOW:%.*]] = getelementptr i8, ptr [[ROW]], i64 4
; CHECK-NEXT: store i32 2, ptr [[BELOW]]
define void @neighbours(ptr %p, i64 %row, i64 %col, i32 %w) {
  %width = zext i32 %w to i64
  %start = mul i64 %row, %width
  %i = add i64 %start, %col
  %here = getelementptr i32, ptr %p, i64 %i
  store i32 0, ptr %here
  %next.col = add i64 %col, 1
  %j = add i64 %start, %next.col
  %right = getelementptr i32, ptr %p, i64 %j
  store i32 1, ptr %right
  %next.row = add i64 %row, 1
  %next.start = mul i64 %next.row, %width
  %k = add i64 %next.start, %next.col
  %below = getelementptr i32, ptr %p, i64 %k
  store i32 2, ptr %below
  ret void
}

; CHECK-LABEL: @wraps_in_32_bits(
; CHECK: store i32 1, ptr %second
define void @wraps_in_32_bits(ptr %p, i32 %i) {
  %a = zext i32 %i to i64
  %first = getelementptr i32, ptr %p, i64 %a
  store i32 0, ptr %first
  %j = add i32 %i, 1
  %b = zext i32 %j to i64
  %second = getelementptr i32, ptr %p, i64 %b
  store i32 1, ptr %second
  ret void
}

; CHECK-LABEL: @behind_a_test(
; CHECK: %early = udiv i64
; CHECK: udiv i32
; CHECK: %sum = add i64
define i64 @behind_a_test(i64 %i, i32 %n) {
  %count = zext i32 %n to i64
  %early = udiv i64 %i, %count
  %inside = icmp ult i64 %i, %count
  br i1 %inside, label %small, label %large
small:
  %quotient = udiv i64 %count, %i
  %sum = add i64 %quotient, %i
  ret i64 %sum
large:
  ret i64 %early
}

; CHECK-LABEL: @counters(
; CHECK: phi i32
; CHECK: add nuw i32
; CHECK: %far = phi i64
; CHECK: add nuw i64 %far, 32
define void @counters(i32 %n) {
entry:
  %count = zext i32 %n to i64
  %any = icmp ne i32 %n, 0
  br i1 %any, label %ones, label %done
ones:
  %i = phi i64 [ 0, %entry ], [ %i.next, %ones ]
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, %count
  br i1 %more, label %ones, label %strides
strides:
  %far = phi i64 [ 0, %ones ], [ %far.next, %strides ]
  %far.next = add nuw i64 %far, 32
  %again = icmp ult i64 %far.next, %count
  br i1 %again, label %strides, label %done
done:
  ret void
}
