; RUN: %{opt} -passes=loop-checks %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

declare void @print()
declare void @meet() convergent
declare void @panic(i64) noreturn

; CHECK-LABEL: @certain_trap(
; CHECK: icmp ult i64 %{{.+}}, %len
; CHECK: {{^}}loop:
; CHECK-NOT: %len
; CHECK: br i1 %more, label %loop
; CHECK-NOT: .checked
define void @certain_trap(ptr %p, i64 noundef %n, i64 noundef %first, i64 noundef %len) {
entry:
  %none = icmp eq i64 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %at = add i64 %i, %first
  %ok = icmp ult i64 %at, %len
  br i1 %ok, label %latch, label %fail
latch:
  store i64 %at, ptr %p
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @llvm.trap()
  unreachable
exit:
  ret void
}

; The message needs the index that failed.
; CHECK-LABEL: @report(
; CHECK: {{^}}loop:
; CHECK-NOT: %len
; CHECK: br i1 %more, label %loop
; CHECK: call void @panic(i64 %at.checked)
; CHECK: {{^}}loop.checked:
; CHECK: icmp ult i64 %at.checked, %len
; CHECK: !llvm.loop ![[ROLLED:[0-9]+]]
define void @report(ptr %p, i64 noundef %n, i64 noundef %first, i64 noundef %len) {
entry:
  %none = icmp eq i64 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %at = add i64 %i, %first
  %ok = icmp ult i64 %at, %len
  br i1 %ok, label %latch, label %fail
latch:
  store i64 %at, ptr %p
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @panic(i64 %at)
  unreachable
exit:
  ret void
}

; What the earlier turns print must come out.
; CHECK-LABEL: @prints(
; CHECK: {{^}}loop:
; CHECK-NOT: %len
; CHECK: br i1 %more, label %loop
; CHECK: {{^}}loop.checked:
; CHECK: icmp ult i64 %at.checked, %len
define void @prints(ptr %p, i64 noundef %n, i64 noundef %first, i64 noundef %len) {
entry:
  %none = icmp eq i64 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %at = add i64 %i, %first
  %ok = icmp ult i64 %at, %len
  br i1 %ok, label %latch, label %fail
latch:
  store i64 %at, ptr %p
  call void @print()
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @llvm.trap()
  unreachable
exit:
  ret void
}

; CHECK-LABEL: @volatile(
; CHECK: {{^}}loop:
; CHECK-NOT: %len
; CHECK: br i1 %more, label %loop
; CHECK: {{^}}loop.checked:
; CHECK: icmp ult i64 %at.checked, %len
define void @volatile(ptr %p, i64 noundef %n, i64 noundef %first, i64 noundef %len) {
entry:
  %none = icmp eq i64 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %at = add i64 %i, %first
  %ok = icmp ult i64 %at, %len
  br i1 %ok, label %latch, label %fail
latch:
  store i64 %at, ptr %p
  store volatile i8 0, ptr %p
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @llvm.trap()
  unreachable
exit:
  ret void
}

; An index that wraps around may come back in bounds.
; CHECK-LABEL: @may_wrap(
; CHECK: icmp ule i64 %first, 42949672{{..}}
; CHECK: {{^}}loop:
; CHECK-NOT: %len
; CHECK: br i1 %more, label %loop
; CHECK: {{^}}loop.checked:
; CHECK: icmp ult i64 %at.checked, %len
define void @may_wrap(ptr %p, i64 noundef %n, i64 noundef %first, i64 noundef %len) {
entry:
  %none = icmp eq i64 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %at = mul i64 %i, %first
  %ok = icmp ult i64 %at, %len
  br i1 %ok, label %latch, label %fail
latch:
  store i64 %at, ptr %p
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @llvm.trap()
  unreachable
exit:
  ret void
}

; CHECK-LABEL: @leaves_early(
; CHECK: {{^}}loop:
; CHECK-NOT: %len
; CHECK: br i1 %more, label %loop
; CHECK: {{^}}loop.checked:
; CHECK: icmp ult i64 %at.checked, %len
define void @leaves_early(ptr %p, i64 noundef %n, i64 noundef %first, i64 noundef %len) {
entry:
  %none = icmp eq i64 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %stop = load i1, ptr %p
  br i1 %stop, label %exit, label %check
check:
  %at = add i64 %i, %first
  %ok = icmp ult i64 %at, %len
  br i1 %ok, label %latch, label %fail
latch:
  store i64 %at, ptr %p
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @llvm.trap()
  unreachable
exit:
  ret void
}

; A check that is never reached does not fail the proof.
; CHECK-LABEL: @optional(
; CHECK: [[OFF:%.+]] = xor i1 %wanted, true
; CHECK: or i1 [[OFF]],
; CHECK: {{^}}loop:
; CHECK-NOT: %len
; CHECK: br i1 %more, label %loop
; CHECK: {{^}}loop.checked:
; CHECK: icmp ult i64 %at.checked, %len
define void @optional(ptr %p, i64 noundef %n, i64 noundef %first, i64 noundef %len, i1 noundef %wanted) {
entry:
  %none = icmp eq i64 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  br i1 %wanted, label %check, label %latch
check:
  %at = add i64 %i, %first
  %ok = icmp ult i64 %at, %len
  br i1 %ok, label %use, label %fail
use:
  store i64 %at, ptr %p
  br label %latch
latch:
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @llvm.trap()
  unreachable
exit:
  ret void
}

; CHECK-LABEL: @may_be_poison(
; CHECK: freeze i64 %first
; CHECK: {{^}}loop:
; CHECK-NOT: %len
; CHECK: br i1 %more, label %loop
define void @may_be_poison(ptr %p, i64 noundef %n, i64 %first, i64 noundef %len) {
entry:
  %none = icmp eq i64 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %at = add i64 %i, %first
  %ok = icmp ult i64 %at, %len
  br i1 %ok, label %latch, label %fail
latch:
  store i64 %at, ptr %p
  call void @print()
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @llvm.trap()
  unreachable
exit:
  ret void
}

; CHECK-LABEL: @uncounted(
; CHECK: {{^}}loop:
; CHECK-NOT: %len
; CHECK: br i1 %more, label %loop
; CHECK: {{^}}loop.checked:
; CHECK: icmp ult i64 %at.checked, %len
define void @uncounted(ptr %p, i64 noundef %n, i64 noundef %first, i64 noundef %len) {
entry:
  %none = icmp eq i64 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %at = add i64 %i, 1
  %ok = icmp ult i64 %at, %len
  br i1 %ok, label %latch, label %fail
latch:
  store i64 %at, ptr %p
  %i.next = add i64 %i, %first
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @llvm.trap()
  unreachable
exit:
  ret void
}

; The proof covers all the threads of the block.
; CHECK-LABEL: @barrier(
; CHECK: call {{.*}}@llvm.nvvm.read.ptx.sreg.ntid.x
; CHECK-NOT: %me
; CHECK-NOT: %tid
; CHECK: {{^}}loop:
; CHECK-NOT: %len
; CHECK: br i1 %more, label %loop
; CHECK: {{^}}loop.checked:
; CHECK: icmp ult i64 %at.checked, %len
define ptx_kernel void @barrier(ptr %p, i64 noundef %n, i64 noundef %first, i64 noundef %len) {
entry:
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %me = zext i32 %tid to i64
  %none = icmp eq i64 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %at = add i64 %i, %me
  %ok = icmp ult i64 %at, %len
  br i1 %ok, label %latch, label %fail
latch:
  store i64 %at, ptr %p
  call void @meet()
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @llvm.trap()
  unreachable
exit:
  ret void
}

; A device function's arguments differ between threads.
; CHECK-LABEL: @barrier_in_function(
; CHECK-NOT: .checked
; CHECK: %ok = icmp ult i64 %at, %len
; CHECK-NEXT: br i1 %ok
; CHECK-NOT: .checked
define void @barrier_in_function(ptr %p, i64 noundef %n, i64 noundef %first, i64 noundef %len) {
entry:
  %none = icmp eq i64 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %at = add i64 %i, %first
  %ok = icmp ult i64 %at, %len
  br i1 %ok, label %latch, label %fail
latch:
  store i64 %at, ptr %p
  call void @meet()
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @llvm.trap()
  unreachable
exit:
  ret void
}

; A thread that is sure to trap need not meet the others first.
; CHECK-LABEL: @known_barrier(
; CHECK: {{^}}loop:
; CHECK-NOT: %len
; CHECK: br i1 %more, label %loop
; CHECK-NOT: .checked
define ptx_kernel void @known_barrier(ptr %p, i64 noundef %n, i64 noundef %len) {
entry:
  %first = load i64, ptr %p
  %none = icmp eq i64 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %at = add i64 %i, %first
  %ok = icmp ult i64 %at, %len
  br i1 %ok, label %latch, label %fail
latch:
  store i64 %at, ptr %p
  call void asm sideeffect "bar.sync 0;", "~{memory}"() convergent
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @llvm.trap()
  unreachable
exit:
  ret void
}

; Unless they have printed by then.
; CHECK-LABEL: @print_then_barrier(
; CHECK: %ok = icmp ult i64 %at, %len
; CHECK-NOT: unproved
define ptx_kernel void @print_then_barrier(ptr %p, i64 noundef %n, i64 noundef %len) {
entry:
  call void @print()
  %first = load i64, ptr %p
  %none = icmp eq i64 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %at = add i64 %i, %first
  %ok = icmp ult i64 %at, %len
  br i1 %ok, label %latch, label %fail
latch:
  store i64 %at, ptr %p
  call void asm sideeffect "bar.sync 0;", "~{memory}"() convergent
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @llvm.trap()
  unreachable
exit:
  ret void
}

; Or may have, in a caller.
; CHECK-LABEL: @known_barrier_in_function(
; CHECK: %ok = icmp ult i64 %at, %len
; CHECK-NOT: unproved
define void @known_barrier_in_function(ptr %p, i64 noundef %n, i64 noundef %len) {
entry:
  %first = load i64, ptr %p
  %none = icmp eq i64 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %at = add i64 %i, %first
  %ok = icmp ult i64 %at, %len
  br i1 %ok, label %latch, label %fail
latch:
  store i64 %at, ptr %p
  call void asm sideeffect "bar.sync 0;", "~{memory}"() convergent
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @llvm.trap()
  unreachable
exit:
  ret void
}

; CHECK-LABEL: @other_assembly(
; CHECK-NOT: .checked
; CHECK: %ok = icmp ult i64 %at, %len
; CHECK-NEXT: br i1 %ok
; CHECK-NOT: .checked
define void @other_assembly(ptr %p, i64 noundef %n, i64 noundef %first, i64 noundef %len) {
entry:
  %none = icmp eq i64 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %at = add i64 %i, %first
  %ok = icmp ult i64 %at, %len
  br i1 %ok, label %latch, label %fail
latch:
  store i64 %at, ptr %p
  call void asm sideeffect "bar.sync 0; exit;", "~{memory}"() convergent
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @llvm.trap()
  unreachable
exit:
  ret void
}

; CHECK-LABEL: @barrier_and_loaded_start(
; CHECK-NOT: .checked
; CHECK: %ok = icmp ult i64 %at, %len
; CHECK-NEXT: br i1 %ok
; CHECK-NOT: .checked
define ptx_kernel void @barrier_and_loaded_start(ptr %p, i64 noundef %n, i64 noundef %first, i64 noundef %len) {
entry:
  %own = load i64, ptr %p
  %none = icmp eq i64 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %at = add i64 %i, %own
  %ok = icmp ult i64 %at, %len
  br i1 %ok, label %latch, label %fail
latch:
  store i64 %at, ptr %p
  call void @meet()
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @llvm.trap()
  unreachable
exit:
  ret void
}

; CHECK-LABEL: @loaded_index(
; CHECK-NOT: .checked
; CHECK: %ok = icmp ult i64 %at, %len
; CHECK-NEXT: br i1 %ok
; CHECK-NOT: .checked
define void @loaded_index(ptr %p, i64 noundef %n, i64 noundef %first, i64 noundef %len) {
entry:
  %none = icmp eq i64 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %at = load i64, ptr %p
  %ok = icmp ult i64 %at, %len
  br i1 %ok, label %latch, label %fail
latch:
  store i64 %at, ptr %p
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @llvm.trap()
  unreachable
exit:
  ret void
}

; CHECK-LABEL: @products(
; CHECK-NOT: .checked
; CHECK: %ok = icmp ult i64 %at, %len
; CHECK-NEXT: br i1 %ok
; CHECK-NOT: .checked
define ptx_kernel void @products(ptr %p, i64 noundef %n, i64 noundef %first, i64 noundef %len) {
entry:
  %none = icmp eq i64 %n, 0
  br i1 %none, label %exit, label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  %at = add i64 %i, 1
  %ok = icmp ult i64 %at, %len
  br i1 %ok, label %latch, label %fail
latch:
  store i64 %at, ptr %p
  call void asm sideeffect "wgmma.fence.sync.aligned;", ""()
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, %n
  br i1 %more, label %loop, label %exit
fail:
  call void @llvm.trap()
  unreachable
exit:
  ret void
}

; One proof, ahead of both loops.
; CHECK-LABEL: @nested(
; CHECK: {{^}}outer:
; CHECK-NOT: %len
; CHECK: br i1 %more, label %outer
; CHECK: {{^}}outer.checked:
; CHECK: icmp ult i64 %at.checked, %len
define void @nested(ptr %p, i64 noundef %width, i64 noundef %len) {
entry:
  br label %outer
outer:
  %row = phi i64 [ 0, %entry ], [ %row.next, %end ]
  %start = mul i64 %row, %width
  br label %inner
inner:
  %i = phi i64 [ 0, %outer ], [ %i.next, %latch ]
  %at = add i64 %start, %i
  %ok = icmp ult i64 %at, %len
  br i1 %ok, label %latch, label %fail
latch:
  store i64 %at, ptr %p
  %i.next = add nuw i64 %i, 1
  %again = icmp ult i64 %i.next, %width
  br i1 %again, label %inner, label %end
end:
  %row.next = add nuw i64 %row, 1
  %more = icmp ult i64 %row.next, 100
  br i1 %more, label %outer, label %exit
fail:
  call void @llvm.trap()
  unreachable
exit:
  ret void
}

; The outer loop's counter steps by a quotient that is computed inside it.
; CHECK-LABEL: @outer_counter(
; CHECK: %width = udiv
; CHECK: mul i64 {{.*}}%width
; CHECK: {{^}}loop:
; CHECK-NOT: %len
; CHECK: br i1 %more, label %loop
define void @outer_counter(ptr %p, i64 %first, i64 noundef %n, i64 noundef %d, i64 noundef %len) {
entry:
  br label %outer
outer:
  %row = phi i64 [ 0, %entry ], [ %row.next, %done ]
  %count = load volatile i64, ptr %p
  %width = udiv i64 %n, %d
  %offset = mul i64 %row, %width
  %start = add i64 %offset, %first
  br label %loop
loop:
  %i = phi i64 [ 0, %outer ], [ %i.next, %latch ]
  %at = add i64 %i, %start
  %ok = icmp ult i64 %at, %len
  br i1 %ok, label %latch, label %fail
latch:
  store i64 %at, ptr %p
  %i.next = add nuw i64 %i, 1
  %more = icmp ult i64 %i.next, %count
  br i1 %more, label %loop, label %done
done:
  %row.next = add i64 %row, 1
  %again = icmp ult i64 %row.next, 100
  br i1 %again, label %outer, label %exit
fail:
  call void @llvm.trap()
  unreachable
exit:
  ret void
}

; CHECK: ![[ROLLED]] = distinct !{![[ROLLED]], ![[DISABLE:[0-9]+]]}
; CHECK: ![[DISABLE]] = !{!"llvm.loop.unroll.disable"}
