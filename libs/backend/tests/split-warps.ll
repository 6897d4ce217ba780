; After recursion, ptxas must gather the warp before a barrier. It does so only if it takes the warp to be split.
; On a GPU, tests/simt/linking.py fails without this.
; RUN: %S/inputs/compile llc %s arch=sm_90 > %t.llc.ptx
; RUN: %S/inputs/compile nvvm %s arch=sm_90 > %t.nvvm.ptx
; RUN: for ptx in %t.llc.ptx %t.nvvm.ptx; do %{ptxas} -arch=sm_90 $ptx -o %t.cubin && \
; RUN:   %{cuda}/bin/nvdisasm -c %t.cubin | FileCheck %s && grep -c lanemask_eq $ptx | grep -x 1 || exit; done

; CHECK: WARPSYNC
; CHECK: BAR.SYNC

target triple = "nvptx64-nvidia-cuda"

define internal i32 @deep(i32 %n) noinline {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %end, label %more
more:
  %less = sub i32 %n, 1
  %inner = call i32 @deep(i32 %less)
  %mixed = udiv i32 1000, %inner
  ret i32 %mixed
end:
  ret i32 7
}

define ptx_kernel void @recurses(ptr %values) {
  %me = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %result = call i32 @deep(i32 %me)
  call void asm sideeffect "bar.sync 0;", "~{memory}"() convergent
  store i32 %result, ptr %values
  ret void
}

define ptx_kernel void @does_not(ptr %values) {
  store i32 1, ptr %values
  ret void
}
