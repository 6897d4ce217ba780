; Which checks become `brkpt`. tests/simt/early_checks.py runs some.
; RUN: %S/inputs/compile llc %s > %t.ptx
; RUN: FileCheck %s < %t.ptx
; RUN: %S/inputs/compile nvvm %s | FileCheck %s
; RUN: %S/inputs/compile llc %s rejoin_traps=false | not grep brkpt

; It must be the instruction that `trap` is, on the oldest and the newest GPU.
; RUN: %{ptxas} -arch=sm_75 %t.ptx -o %t.cubin && %{cuda}/bin/nvdisasm -c %t.cubin | FileCheck %s --check-prefix=SASS
; RUN: %{ptxas} -arch=sm_120 %t.ptx -o %t.cubin && %{cuda}/bin/nvdisasm -c %t.cubin | FileCheck %s --check-prefix=SASS
; SASS-LABEL: .text.ahead:
; SASS-NOT: .text.{{.*}}:
; SASS: BPT.TRAP 0x1
; SASS-NOT: .text.{{.*}}:
; SASS: LDG

; The branch still guards the load.
; CHECK-LABEL: .entry ahead
; CHECK: brkpt
; CHECK-NOT: ld.
; CHECK: bra
; CHECK: ld.{{.*}}global
; CHECK-NOT: trap;
define ptx_kernel void @ahead(ptr noalias readonly %in, ptr %out, i32 %length) {
entry:
  %me = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %fits = icmp ult i32 %me, %length
  br i1 %fits, label %start, label %fail
start:
  %mine = getelementptr i32, ptr %in, i32 %me
  %first = load i32, ptr %mine
  br label %loop
loop:
  %i = phi i32 [ %first, %start ], [ %next, %loop ]
  store volatile i32 %i, ptr %out
  %next = lshr i32 %i, 1
  %done = icmp eq i32 %next, 0
  br i1 %done, label %end, label %loop
end:
  ret void
fail:
  call void @llvm.trap()
  unreachable
}

; A branch is cheaper inside a loop, and after the last.
; CHECK-LABEL: .entry inside_and_after
; CHECK-NOT: brkpt
define ptx_kernel void @inside_and_after(ptr %out, i32 %length) {
entry:
  br label %loop
loop:
  %i = load volatile i32, ptr %out
  %fits = icmp ult i32 %i, %length
  br i1 %fits, label %latch, label %fail
latch:
  %done = icmp eq i32 %i, 0
  br i1 %done, label %after, label %loop
after:
  %j = load volatile i32, ptr %out
  %beyond = icmp ugt i32 %j, %length
  br i1 %beyond, label %fail, label %end
end:
  ret void
fail:
  call void @llvm.trap()
  unreachable
}
