; ptxas takes -1 and the bits of 1.0f for one value where paths join. Both must reach the machine code.
; RUN: %S/inputs/compile llc %s arch=sm_90 > %t.llc.ptx
; RUN: %S/inputs/compile nvvm %s arch=sm_90 > %t.nvvm.ptx
; RUN: for ptx in %t.llc.ptx %t.nvvm.ptx; do %{ptxas} -arch=sm_90 $ptx -o %t.cubin && \
; RUN:   %{cuda}/bin/nvdisasm -c %t.cubin | FileCheck %s || exit; done

; CHECK: .text.joins:
; CHECK-DAG: {{MOV.*(0xffffffff|-0x1) ;}}
; CHECK-DAG: {{MOV.*0x3f800000}}

target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @joins(ptr %values, i32 %which) {
entry:
  switch i32 %which, label %one [ i32 0, label %end
                                  i32 1, label %minus_one ]
minus_one:
  br label %end
one:
  br label %end
end:
  %narrow = phi i32 [ 0, %entry ], [ -1, %minus_one ], [ 1065353216, %one ]
  %wide = phi i64 [ 9, %entry ], [ 4611686018427387907, %minus_one ], [ 77, %one ]
  %other = phi i32 [ 5, %entry ], [ 7, %minus_one ], [ 557435450, %one ]
  store volatile i32 %narrow, ptr %values
  store volatile i64 %wide, ptr %values
  store volatile i32 %other, ptr %values
  ret void
}
