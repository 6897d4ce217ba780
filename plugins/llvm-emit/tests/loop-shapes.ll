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

; CHECK-LABEL: @stepped
; CHECK: [[NEXT:%.+]] = add nuw i64 %i, %step
; CHECK: icmp uge i64 [[NEXT]], %end
define void @stepped(i64 %start, i64 range(i64 0, 1000) %end, i64 range(i64 1, 1000) %step) {
entry:
  %length = call i64 @llvm.usub.sat.i64(i64 %end, i64 %start)
  %whole = udiv i64 %length, %step
  %rest = urem i64 %length, %step
  %has_rest = icmp ne i64 %rest, 0
  %one = zext i1 %has_rest to i64
  %count = add i64 %whole, %one
  %empty = icmp eq i64 %count, 0
  br i1 %empty, label %exit, label %body
body:
  %i = phi i64 [ %start, %entry ], [ %next, %body ]
  %left = phi i64 [ %count, %entry ], [ %fewer, %body ]
  call void @use(i64 %i)
  %next = add i64 %i, %step
  %fewer = add i64 %left, -1
  %done = icmp eq i64 %fewer, 0
  br i1 %done, label %exit, label %body
exit:
  ret void
}

; CHECK-LABEL: @stepped_and_wrapping
; CHECK: [[BOUND:%.+]] = call i64 @llvm.usub.sat.i64(i64 %end, i64 %step)
; CHECK: icmp uge i64 %i, [[BOUND]]
define ptx_kernel void @stepped_and_wrapping(i64 %end, i64 %step) {
entry:
  %whole = udiv i64 %end, %step
  %rest = urem i64 %end, %step
  %has_rest = icmp ne i64 %rest, 0
  %one = zext i1 %has_rest to i64
  %count = add i64 %whole, %one
  %empty = icmp eq i64 %count, 0
  br i1 %empty, label %exit, label %body
body:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %left = phi i64 [ %count, %entry ], [ %fewer, %body ]
  call void @use(i64 %i)
  %next = add i64 %i, %step
  %fewer = add i64 %left, -1
  %done = icmp eq i64 %fewer, 0
  br i1 %done, label %exit, label %body
exit:
  ret void
}

@table = addrspace(1) constant [4 x i32] zeroinitializer
@optional = extern_weak addrspace(1) global i32

; CHECK-LABEL: @null_tests
; CHECK: select i1 false, i1 false, i1 %absent
define i1 @null_tests() {
  %none = icmp eq ptr addrspacecast (ptr addrspace(1) @table to ptr), null
  %absent = icmp eq ptr addrspacecast (ptr addrspace(1) @optional to ptr), null
  br label %exit
exit:
  %result = select i1 %none, i1 false, i1 %absent
  ret i1 %result
}

; CHECK-LABEL: @continues
; CHECK: %i = phi i64 [ 0, %entry ], [ %next, %head.latch ]{{$}}
define i64 @continues(i64 %n, i1 %skips) {
entry:
  br label %head
head:
  %i = phi i64 [ 0, %entry ], [ %next, %body ], [ %next, %add ]
  %sum = phi i64 [ 0, %entry ], [ %sum, %body ], [ %more, %add ]
  %done = icmp eq i64 %i, %n
  br i1 %done, label %exit, label %body
body:
  %next = add i64 %i, 1
  br i1 %skips, label %head, label %add
add:
  %more = add i64 %sum, %i
  br label %head
exit:
  ret i64 %sum
}
