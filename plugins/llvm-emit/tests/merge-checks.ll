; RUN: %{opt} -passes=merge-checks %s | FileCheck %s

; CHECK-LABEL: @strided(
; CHECK: [[STEPS:%.*]] = mul i64 {{.*}}, 2
; CHECK-NEXT: [[LAST:%.*]] = add i64 %a, [[STEPS]]
; CHECK-NEXT: [[OK:%.*]] = icmp ult i64 [[LAST]], %len
; CHECK-NEXT: br i1 [[OK]]
; CHECK-NOT: br
; CHECK: ret void
define void @strided(ptr %p, i64 %len, i32 noundef %i, i32 noundef %s) {
  %a = zext i32 %i to i64
  %stride = zext i32 %s to i64
  %a.ok = icmp ult i64 %a, %len
  br i1 %a.ok, label %second, label %fail
second:
  store i64 0, ptr %p
  %b = add i64 %a, %stride
  %b.bad = icmp uge i64 %b, %len
  br i1 %b.bad, label %fail, label %third
third:
  %c = add i64 %b, %stride
  %c.ok = icmp ugt i64 %len, %c
  br i1 %c.ok, label %done, label %fail
done:
  ret void
fail:
  call void @llvm.trap()
  unreachable
}

; With `a` at -1, `a + 1` is in bounds.
; CHECK-LABEL: @may_wrap(
; CHECK: icmp sgt i64 %a, -1
; CHECK-NEXT: [[NEXT:%.*]] = add i64 %a, 1
; CHECK-NEXT: icmp ult i64 [[NEXT]], %len
; CHECK-NOT: icmp
; CHECK: ret void
define void @may_wrap(i64 range(i64 0, 1000) %len, i64 %a) {
  %a.ok = icmp ult i64 %a, %len
  br i1 %a.ok, label %second, label %fail
second:
  %b = add i64 %a, 1
  %b.ok = icmp ult i64 %b, %len
  br i1 %b.ok, label %done, label %fail
done:
  ret void
fail:
  call void @llvm.trap()
  unreachable
}

; Here `a` may be 2^63, and in bounds.
; CHECK-LABEL: @huge_length(
; CHECK: icmp ult i64 %a, %len
; CHECK-NEXT: icmp ult i64 %b, %len
; CHECK-NEXT: select
; CHECK-NEXT: br
; CHECK-NOT: br
; CHECK: ret void
define void @huge_length(i64 %len, i64 %a) {
  %a.ok = icmp ult i64 %a, %len
  br i1 %a.ok, label %second, label %fail
second:
  %b = add i64 %a, 2
  %b.ok = icmp ult i64 %b, %len
  br i1 %b.ok, label %done, label %fail
done:
  ret void
fail:
  call void @llvm.trap()
  unreachable
}

; CHECK-LABEL: @wraps_in_32_bits(
; CHECK: icmp ult i64 %a, %len
; CHECK-NEXT: icmp ult i64 %b, %len
define void @wraps_in_32_bits(i64 range(i64 0, 1000) %len, i32 noundef %i) {
  %a = zext i32 %i to i64
  %a.ok = icmp ult i64 %a, %len
  br i1 %a.ok, label %second, label %fail
second:
  %j = add i32 %i, 1
  %b = zext i32 %j to i64
  %b.ok = icmp ult i64 %b, %len
  br i1 %b.ok, label %done, label %fail
done:
  ret void
fail:
  call void @llvm.trap()
  unreachable
}

; CHECK-LABEL: @constant_bounds(
; CHECK-NEXT: icmp ult i32 %y, 8
; CHECK-NEXT: br
; CHECK-NOT: br
; CHECK: ret void
define void @constant_bounds(i32 %y) {
  %bad = icmp ugt i32 %y, 63
  br i1 %bad, label %fail, label %second
second:
  %ok = icmp ult i32 %y, 8
  br i1 %ok, label %done, label %fail
done:
  ret void
fail:
  call void @llvm.trap()
  unreachable
}

; Nothing here lets a check pass it.
; CHECK-LABEL: @kept_apart(
; CHECK-COUNT-8: br i1
define void @kept_apart(ptr %p, i1 %a, i1 %b, i1 %c, i1 %d, i1 %e, i1 %leave, i32 %n) {
  br i1 %a, label %volatile, label %fail
volatile:
  store volatile i32 0, ptr %p
  br i1 %b, label %barrier, label %fail
barrier:
  call void asm sideeffect "bar.sync 0;", "~{memory}"()
  br i1 %c, label %atomic, label %fail
atomic:
  store atomic i32 0, ptr %p monotonic, align 4
  br i1 %d, label %loaded, label %fail
loaded:
  %flag = load i1, ptr %p
  br i1 %flag, label %divided, label %fail
divided:
  %quotient = udiv i32 7, %n
  %is.one = icmp eq i32 %quotient, 1
  br i1 %is.one, label %optional, label %fail
optional:
  br i1 %leave, label %done, label %last
last:
  br i1 %e, label %done, label %fail
done:
  ret void
fail:
  call void @llvm.trap()
  unreachable
}

; CHECK-LABEL: @silent(
; CHECK: br i1
; CHECK-NOT: br i1
; CHECK-LABEL: @heard(
; CHECK-COUNT-2: br i1
define ptx_kernel void @silent(i1 %a, i1 %b) {
  br i1 %a, label %barrier, label %fail
barrier:
  call void asm sideeffect "bar.sync 0;", "~{memory}"()
  br i1 %b, label %done, label %fail
done:
  ret void
fail:
  call void @llvm.trap()
  unreachable
}

; Another thread's print would be done before this one passes the barrier.
define ptx_kernel void @heard(i1 %a, i1 %b) {
  call void @print()
  br i1 %a, label %barrier, label %fail
barrier:
  call void asm sideeffect "bar.sync 0;", "~{memory}"()
  br i1 %b, label %done, label %fail
done:
  ret void
fail:
  call void @llvm.trap()
  unreachable
}

declare void @print()
