; RUN: %{opt} -passes=prefetch-turns %s | FileCheck %s --implicit-check-not=prefetch.global

declare void @barrier() convergent

; CHECK-LABEL: @with_barrier
; CHECK: getelementptr i8, ptr %at, i64 1024
; CHECK: mul i64 %n, 4
; CHECK: @%inside prefetch.global.L2
define ptx_kernel void @with_barrier(ptr %values, i64 range(i64 0, 2305843009213693952) %n) {
entry:
  br label %body
body:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %at = getelementptr float, ptr %values, i64 %i
  %value = load float, ptr %at
  call void @barrier()
  %next = add i64 %i, 256
  %stays = icmp ult i64 %next, %n
  br i1 %stays, label %body, label %exit
exit:
  ret void
}

; CHECK-LABEL: @without_barrier
define ptx_kernel void @without_barrier(ptr %values, i64 range(i64 0, 2305843009213693952) %n) {
entry:
  br label %body
body:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %at = getelementptr float, ptr %values, i64 %i
  %value = load float, ptr %at
  %next = add i64 %i, 256
  %stays = icmp ult i64 %next, %n
  br i1 %stays, label %body, label %exit
exit:
  ret void
}

; CHECK-LABEL: @within_a_sector
define ptx_kernel void @within_a_sector(ptr %values, i64 range(i64 0, 2305843009213693952) %n) {
entry:
  br label %body
body:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %at = getelementptr float, ptr %values, i64 %i
  %value = load float, ptr %at
  call void @barrier()
  %next = add i64 %i, 1
  %stays = icmp ult i64 %next, %n
  br i1 %stays, label %body, label %exit
exit:
  ret void
}

; CHECK-LABEL: @no_slice
define ptx_kernel void @no_slice(ptr %values, i64 %n) {
entry:
  br label %body
body:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %at = getelementptr float, ptr %values, i64 %i
  %value = load float, ptr %at
  call void @barrier()
  %next = add i64 %i, 256
  %stays = icmp ult i64 %next, %n
  br i1 %stays, label %body, label %exit
exit:
  ret void
}
