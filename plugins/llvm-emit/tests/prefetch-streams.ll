; RUN: %{opt} -passes=prefetch-streams %s | FileCheck %s --implicit-check-not=prefetch.global

; CHECK-LABEL: @stream(
; CHECK: load float
; CHECK: [[AHEAD:%.*]] = add i64 %i, 524288
; CHECK-NEXT: setp.lt.u64 %inside, $1, $2; @%inside prefetch.global.L2 [$0+2097152]
; CHECK-SAME: i64 [[AHEAD]], i64 %len)
define ptx_kernel void @stream(ptr %p, i64 range(i64 0, 2305843009213693952) %len) {
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %width = call i32 @llvm.nvvm.read.ptx.sreg.ntid.x()
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = mul i32 %block, %width
  %narrow = add i32 %first, %thread
  %i = zext i32 %narrow to i64
  %element = getelementptr float, ptr %p, i64 %i
  %value = load float, ptr %element
  ret void
}

; CHECK-LABEL: @left_alone(
define ptx_kernel void @left_alone(ptr %raw, i64 %number, ptr %p, i64 range(i64 0, 2305843009213693952) %len) {
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %wide.block = zext i32 %block to i64
  %wide.thread = zext i32 %thread to i64
  %first = mul i64 %wide.block, 256
  %i = add i64 %first, %wide.thread

  %no.length = getelementptr float, ptr %raw, i64 %i
  %a = load float, ptr %no.length
  %other.size = getelementptr double, ptr %p, i64 %i
  %b = load double, ptr %other.size
  %same.in.each.block = getelementptr float, ptr %p, i64 %wide.thread
  %c = load float, ptr %same.in.each.block
  %j = mul i64 %i, %number
  %strided = getelementptr float, ptr %p, i64 %j
  %d = load float, ptr %strided
  %element = getelementptr float, ptr %p, i64 %i
  %e = load volatile float, ptr %element
  ret void
}

; CHECK-LABEL: @busy_enough(
define ptx_kernel void @busy_enough(ptr %p, i64 range(i64 0, 576460752303423488) %len) {
  %block = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.x()
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = mul i32 %block, 256
  %narrow = add i32 %first, %thread
  %i = zext i32 %narrow to i64
  %element = getelementptr <4 x float>, ptr %p, i64 %i
  %value = load <4 x float>, ptr %element
  ret void
}
