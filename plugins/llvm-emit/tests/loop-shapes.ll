; RUN: %{opt} -passes=loop-shapes %s | FileCheck %s

declare void @use(i64)

; What is left of the iterator keeps its conditional step.
; CHECK-LABEL: @range
; CHECK: %i = phi i64 [ 0, %entry ], [ [[NEXT:%.+]], %body ]
; CHECK: [[NEXT]] = add nuw i64 %i, 1
; CHECK: ret i64 %next
define i64 @range(i64 %n) {
entry:
  br label %head
head:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i64 %i, %n
  %step = zext i1 %more to i64
  %next = add nuw i64 %i, %step
  %done = icmp uge i64 %i, %n
  br i1 %done, label %exit, label %body
body:
  call void @use(i64 %i)
  br label %head
exit:
  ret i64 %next
}

; CHECK-LABEL: @test_on_some_turns
; CHECK: %i = phi i64 [ 0, %entry ], [ %next, %body ]
define void @test_on_some_turns(i64 %n, i1 %asks) {
entry:
  br label %head
head:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i64 %i, %n
  %step = zext i1 %more to i64
  %next = add i64 %i, %step
  br i1 %asks, label %test, label %body
test:
  br i1 %more, label %body, label %exit
body:
  call void @use(i64 %i)
  br label %head
exit:
  ret void
}
