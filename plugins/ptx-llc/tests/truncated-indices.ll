; The sum cannot wrap, but its low half can, so the 2 must not become an offset of the load.
; RUN: %{root}/libs/backend/tests/inputs/compile llc %s arch=sm_90 | FileCheck %s

; CHECK-LABEL: .entry low_half
; CHECK: ld.global.b32 {{%[a-z0-9]+}}, [{{%rd[0-9]+}}];
define ptx_kernel void @low_half(ptr %in, ptr %out, i64 %i) {
  %sum = add nuw nsw i64 %i, 2
  %low = trunc i64 %sum to i32
  %index = zext i32 %low to i64
  %element = getelementptr inbounds i32, ptr %in, i64 %index
  %value = load i32, ptr %element
  store i32 %value, ptr %out
  ret void
}

; CHECK-LABEL: .entry whole
; CHECK: ld.global.b32 {{%[a-z0-9]+}}, [{{%rd[0-9]+}}+8];
define ptx_kernel void @whole(ptr %in, ptr %out, i32 %i) {
  %sum = add nuw i32 %i, 2
  %index = zext i32 %sum to i64
  %element = getelementptr inbounds i32, ptr %in, i64 %index
  %value = load i32, ptr %element
  store i32 %value, ptr %out
  ret void
}
