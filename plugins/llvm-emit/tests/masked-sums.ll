; RUN: %{opt} -passes=masked-sums %s | FileCheck %s

; CHECK-LABEL: @many(
; CHECK: [[FIRST:%.*]] = zext i1 %c0 to i32
; CHECK: [[FACTOR:%.*]] = call i32 asm "mov.b32 {{.*}}(i32 [[FIRST]])
; CHECK: xor i1 %c1, true
; CHECK: loop:
; CHECK: asm "mul.lo.u32 {{.*}}(i32 %x, i32 [[FACTOR]])
; CHECK-COUNT-4: asm "mul.lo.u32 {{.*}}(i32 %x,
; CHECK-NOT: select
define i32 @many(ptr %p, i32 %me, i32 %n) {
entry:
  %c0 = icmp ugt i32 %me, 0
  %c1 = icmp ugt i32 %me, 1
  %c2 = icmp ugt i32 %me, 2
  %c3 = icmp ugt i32 %me, 3
  %c4 = icmp ugt i32 %me, 4
  br label %loop
loop:
  %s0 = phi i32 [ 0, %entry ], [ %s5, %loop ]
  %x = load volatile i32, ptr %p
  %varies = icmp ugt i32 %x, %me
  %t0 = select i1 %c0, i32 %x, i32 0
  %s1 = add i32 %s0, %t0
  %t1 = select i1 %c1, i32 0, i32 %x
  %s2 = add i32 %s1, %t1
  %t2 = select i1 %c2, i32 %x, i32 0
  %s3 = add i32 %s2, %t2
  %t3 = select i1 %c3, i32 %x, i32 0
  %s4 = add i32 %s3, %t3
  %t4 = select i1 %c4, i32 %x, i32 0
  %s5 = add i32 %s4, %t4
  %more = icmp ult i32 %s5, %n
  br i1 %more, label %loop, label %end
end:
  ret i32 %s5
}

; Only four conditions never change, and those fit in predicate registers.
; CHECK-LABEL: @few(
; CHECK-NOT: asm
define i32 @few(ptr %p, i32 %me, i32 %n) {
entry:
  %c0 = icmp ugt i32 %me, 0
  %c1 = icmp ugt i32 %me, 1
  %c2 = icmp ugt i32 %me, 2
  %c3 = icmp ugt i32 %me, 3
  br label %loop
loop:
  %s0 = phi i32 [ 0, %entry ], [ %s5, %loop ]
  %x = load volatile i32, ptr %p
  %varies = icmp ugt i32 %x, %me
  %t0 = select i1 %c0, i32 %x, i32 0
  %s1 = add i32 %s0, %t0
  %t1 = select i1 %c1, i32 0, i32 %x
  %s2 = add i32 %s1, %t1
  %t2 = select i1 %c2, i32 %x, i32 0
  %s3 = add i32 %s2, %t2
  %t3 = select i1 %c3, i32 %x, i32 0
  %s4 = add i32 %s3, %t3
  %t4 = select i1 %varies, i32 %x, i32 0
  %s5 = add i32 %s4, %t4
  %more = icmp ult i32 %s5, %n
  br i1 %more, label %loop, label %end
end:
  ret i32 %s5
}
