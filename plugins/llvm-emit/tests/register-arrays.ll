; RUN: %{opt} -passes=register-arrays %s | FileCheck %s

declare i32 @make()

; CHECK-LABEL: @counted
; CHECK-NOT: alloca
; CHECK-COUNT-64: call i32 @make
define i32 @counted(i64 %n) {
entry:
  %array = alloca [64 x i32]
  br label %fill
fill:
  %i = phi i64 [ 0, %entry ], [ %next, %fill ]
  %value = call i32 @make()
  %at = getelementptr i32, ptr %array, i64 %i
  store i32 %value, ptr %at
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 64
  br i1 %done, label %exit, label %fill
exit:
  %from = getelementptr i32, ptr %array, i64 7
  %result = load i32, ptr %from
  ret i32 %result
}

; The array would stay in memory all the same.
; CHECK-LABEL: @read_anywhere
; CHECK: br i1 %done
define i32 @read_anywhere(i64 %n) {
entry:
  %array = alloca [64 x i32]
  br label %fill
fill:
  %i = phi i64 [ 0, %entry ], [ %next, %fill ]
  %value = call i32 @make()
  %at = getelementptr i32, ptr %array, i64 %i
  store i32 %value, ptr %at
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 64
  br i1 %done, label %exit, label %fill
exit:
  %from = getelementptr i32, ptr %array, i64 %n
  %result = load i32, ptr %from
  ret i32 %result
}

; CHECK-LABEL: @kept_rolled
; CHECK: br i1 %done
define i32 @kept_rolled(i64 %n) {
entry:
  %array = alloca [64 x i32]
  br label %fill
fill:
  %i = phi i64 [ 0, %entry ], [ %next, %fill ]
  %value = call i32 @make()
  %at = getelementptr i32, ptr %array, i64 %i
  store i32 %value, ptr %at
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 64
  br i1 %done, label %exit, label %fill, !llvm.loop !0
exit:
  %from = getelementptr i32, ptr %array, i64 7
  %result = load i32, ptr %from
  ret i32 %result
}

!0 = distinct !{!0, !{!"llvm.loop.unroll.disable"}}
