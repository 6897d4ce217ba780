; RUN: %{opt} -passes=batch-turns %s | FileCheck %s --implicit-check-not=udiv --implicit-check-not=load

declare void @barrier() convergent

; CHECK-LABEL: @strided
; CHECK-COUNT-8: load
; CHECK: br i1 {{.*}} !llvm.loop
; CHECK-COUNT-7: load
; CHECK: br i1 %stays, {{.*}} !llvm.loop
define float @strided(ptr %values, i64 %n, i64 %step) {
entry:
  br label %body
body:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %sum = phi float [ 0.0, %entry ], [ %more, %body ]
  %at = getelementptr float, ptr %values, i64 %i
  %value = load float, ptr %at
  %more = fadd float %sum, %value
  %next = add i64 %i, %step
  %stays = icmp ult i64 %next, %n
  br i1 %stays, label %body, label %exit
exit:
  ret float %more
}

; CHECK-LABEL: @with_barrier
; CHECK: load
define float @with_barrier(ptr %values, i64 %n, i64 %step) {
entry:
  br label %body
body:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %sum = phi float [ 0.0, %entry ], [ %more, %body ]
  %at = getelementptr float, ptr %values, i64 %i
  %value = load float, ptr %at
  call void @barrier()
  %more = fadd float %sum, %value
  %next = add i64 %i, 1
  %stays = icmp ult i64 %next, %n
  br i1 %stays, label %body, label %exit
exit:
  ret float %more
}

; CHECK-LABEL: @ended_by_its_data
; CHECK: load
define float @ended_by_its_data(ptr %values, i64 %n, i64 %step) {
entry:
  br label %body
body:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %sum = phi float [ 0.0, %entry ], [ %more, %body ]
  %at = getelementptr float, ptr %values, i64 %i
  %value = load float, ptr %at
  %more = fadd float %sum, %value
  %next = add i64 %i, 1
  %stays = fcmp one float %value, 0.0
  br i1 %stays, label %body, label %exit
exit:
  ret float %more
}
