; ptxas would join a 16-bit maximum and this comparison, as `VIMNMX.U16x2 R0, P0, P0, ..`.
; RUN: %S/inputs/compile llc %s arch=sm_90 > %t.llc.ptx
; RUN: %S/inputs/compile nvvm %s arch=sm_90 > %t.nvvm.ptx
; RUN: for ptx in %t.llc.ptx %t.nvvm.ptx; do %{ptxas} -arch=sm_90 $ptx -o %t.cubin && \
; RUN:   %{cuda}/bin/nvdisasm -c %t.cubin | FileCheck %s --implicit-check-not='x2 R{{[0-9]+}}, P' || exit; done

; CHECK: ISETP

target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @at_least_one(ptr %values, ptr %choices) {
  %value = load i16, ptr %values
  ; Inline, or LLVM would compare the operand instead.
  %count = call i16 asm "max.u16 $0, $1, 1;", "=h,h"(i16 %value)
  store i16 %count, ptr %values
  %is_one = icmp eq i16 %count, 1
  %choice = select i1 %is_one, i32 5, i32 9
  store i32 %choice, ptr %choices
  ret void
}
