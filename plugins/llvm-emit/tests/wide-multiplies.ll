; RUN: %{opt} -passes=wide-multiplies %s | FileCheck %s

; CHECK-LABEL: @products(
; CHECK: asm "mul.wide.u32 {{.*}}(i32 %a, i32 %b)
; CHECK: asm "mul.wide.u32 {{.*}}(i32 %a, i32 -1)
; CHECK: %large = mul i64
; CHECK: %signed = mul i64
; CHECK: %counted = mul i64
define void @products(ptr %p, i32 %a, i32 %b) {
entry:
  %wide.a = zext i32 %a to i64
  %wide.b = zext i32 %b to i64
  %signed.b = sext i32 %b to i64
  %both = mul i64 %wide.a, %wide.b
  %constant = mul i64 %wide.a, 4294967295
  %large = mul i64 %wide.a, 4294967296
  %signed = mul i64 %wide.a, %signed.b
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %wide.i = zext i32 %i to i64
  %counted = mul i64 %wide.i, %wide.a
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %b
  br i1 %more, label %loop, label %done
done:
  ret void
}
