; RUN: %{opt} -passes=wide-accesses,dce %s | FileCheck %s
; RUN: %{opt} -passes='default<O3>' %s | FileCheck %s --check-prefix=ARRAYS
target datalayout = "e-i64:64-i128:128-v16:16-v32:32-n16:32:64"
target triple = "nvptx64-nvidia-cuda"

; ARRAYS: @tile = {{.*}} align 16
@tile = internal addrspace(3) global [64 x i8] undef, align 4

define ptr @address() {
  ret ptr addrspacecast (ptr addrspace(3) @tile to ptr)
}

; CHECK-LABEL: @interleaved(
; CHECK-NOT: br
; CHECK: load <2 x float>, ptr %p, align 8
; CHECK: store <2 x float> {{.*}}, ptr %p, align 8
define void @interleaved(ptr align 8 %p) {
  %q = getelementptr i8, ptr %p, i64 4
  %a = load float, ptr %p
  %x = fneg float %a
  store float %x, ptr %p
  %b = load float, ptr %q
  %y = fneg float %b
  store float %y, ptr %q
  ret void
}

; The second load reads what the first store wrote, if `%to` is `%from + 4`.
; CHECK-LABEL: @may_overlap(
; CHECK-NOT: <2 x
define void @may_overlap(ptr align 8 %from, ptr align 8 %to) {
  %a = load i32, ptr %from
  store i32 %a, ptr %to
  %from.1 = getelementptr i8, ptr %from, i64 4
  %b = load i32, ptr %from.1
  %to.1 = getelementptr i8, ptr %to, i64 4
  store i32 %b, ptr %to.1
  ret void
}

declare void @may_trap() memory(none)

; CHECK-LABEL: @obstacles(
; CHECK-NOT: <2 x
define void @obstacles(ptr noalias align 8 %p, ptr noalias align 8 %q, ptr noalias align 8 %r, ptr noalias align 8 %s) {
  %p.1 = getelementptr i8, ptr %p, i64 4
  %a = load i32, ptr %p
  call void @may_trap()
  %b = load i32, ptr %p.1
  %q.1 = getelementptr i8, ptr %q, i64 4
  store i32 %a, ptr %q
  fence release
  store i32 %b, ptr %q.1
  %r.1 = getelementptr i8, ptr %r, i64 4
  store volatile i32 %a, ptr %r
  store volatile i32 %b, ptr %r.1
  %s.2 = getelementptr i8, ptr %s, i64 8
  store i32 %a, ptr %s
  store i32 %b, ptr %s.2
  ret void
}

declare i32 @llvm.nvvm.read.ptx.sreg.tid.x()

; CHECK-LABEL: @rows(
; CHECK-DAG: ptrtoint ptr %base
; CHECK-DAG: and i32 {{.*}}, 15
; CHECK-DAG: and i32 %width, 3
; CHECK: br i1
; CHECK: store <4 x i32> <i32 0, i32 1, i32 2, i32 3>, ptr %p, align 16
; CHECK-COUNT-4: store i32
define ptx_kernel void @rows(ptr noundef %base, i32 noundef %width) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %me = zext i32 %tid to i64
  %wide = zext i32 %width to i64
  %first = mul i64 %me, %wide
  %p = getelementptr i32, ptr %base, i64 %first
  store i32 0, ptr %p
  %p.1 = getelementptr i32, ptr %p, i64 1
  store i32 1, ptr %p.1
  %p.2 = getelementptr i32, ptr %p, i64 2
  store i32 2, ptr %p.2
  %p.3 = getelementptr i32, ptr %p, i64 3
  store i32 3, ptr %p.3
  ret void
}

; Only one thread in four could be aligned.
; CHECK-LABEL: @sliding(
; CHECK-NOT: <4 x
define ptx_kernel void @sliding(ptr noundef %base) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %me = zext i32 %tid to i64
  %p = getelementptr i32, ptr %base, i64 %me
  store i32 0, ptr %p
  %p.1 = getelementptr i32, ptr %p, i64 1
  store i32 1, ptr %p.1
  %p.2 = getelementptr i32, ptr %p, i64 2
  store i32 2, ptr %p.2
  %p.3 = getelementptr i32, ptr %p, i64 3
  store i32 3, ptr %p.3
  ret void
}

; CHECK-LABEL: @in_loop(
; CHECK: br i1 {{.*}}, label %loop, label %loop.narrow
; CHECK: store <4 x i32>
; CHECK: phi i64 [ %next, %loop ], [ %next.narrow, %loop.narrow ]
; CHECK-COUNT-4: store i32
define ptx_kernel void @in_loop(ptr noundef %base, i64 %n, ptr %out) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %base, i64 %i
  store i32 0, ptr %p
  %p.1 = getelementptr i32, ptr %p, i64 1
  store i32 1, ptr %p.1
  %p.2 = getelementptr i32, ptr %p, i64 2
  store i32 2, ptr %p.2
  %p.3 = getelementptr i32, ptr %p, i64 3
  store i32 3, ptr %p.3
  %next = add i64 %i, 4
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  store i64 %next, ptr %out
  ret void
}

; CHECK-LABEL: @odd_step(
; CHECK-NOT: <4 x
define ptx_kernel void @odd_step(ptr noundef %base, i64 %n) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %p = getelementptr i32, ptr %base, i64 %i
  store i32 0, ptr %p
  %p.1 = getelementptr i32, ptr %p, i64 1
  store i32 1, ptr %p.1
  %p.2 = getelementptr i32, ptr %p, i64 2
  store i32 2, ptr %p.2
  %p.3 = getelementptr i32, ptr %p, i64 3
  store i32 3, ptr %p.3
  %next = add i64 %i, 5
  %more = icmp ult i64 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The first loop ends in the second's header, and both are copied.
; CHECK-LABEL: @adjoining_loops(
; CHECK: load <4 x i32>
; CHECK: phi i32 [ %{{.*}}, %first ], [ %v2.narrow, %first.narrow ]
; CHECK: store <4 x i32>
define ptx_kernel void @adjoining_loops(ptr noundef %a, ptr noundef %out) {
entry:
  br label %first
first:
  %i = phi i64 [ 0, %entry ], [ %i.next, %first ]
  %p = getelementptr [4 x i32], ptr %a, i64 %i
  %p1 = getelementptr i8, ptr %p, i64 4
  %p2 = getelementptr i8, ptr %p, i64 8
  %p3 = getelementptr i8, ptr %p, i64 12
  %v0 = load i32, ptr %p
  %v1 = load i32, ptr %p1
  %v2 = load i32, ptr %p2
  %v3 = load i32, ptr %p3
  %i.next = add i64 %i, 1
  %found = icmp eq i32 %v0, %v1
  br i1 %found, label %second, label %first
second:
  %j = phi i64 [ 0, %first ], [ %j.next, %second ]
  %q = getelementptr [4 x i32], ptr %out, i64 %j
  %q1 = getelementptr i8, ptr %q, i64 4
  %q2 = getelementptr i8, ptr %q, i64 8
  %q3 = getelementptr i8, ptr %q, i64 12
  store i32 %v2, ptr %q
  store i32 %v3, ptr %q1
  store i32 %v2, ptr %q2
  store i32 %v3, ptr %q3
  %j.next = add i64 %j, 1
  %more = icmp ult i64 %j.next, 100
  br i1 %more, label %second, label %done
done:
  ret void
}
