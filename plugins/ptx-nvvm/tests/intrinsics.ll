; Each intrinsic's effects reach libNVVM, which would otherwise move, merge or drop the inline PTX.
; RUN: %{root}/libs/backend/tests/inputs/compile nvvm %s arch=sm_90 final_module_path=%t.ll >/dev/null
; RUN: FileCheck %s <%t.ll

define ptx_kernel void @effects(ptr %p, i32 %x, i1 %vote) {
  ; CHECK: asm sideeffect "bar.sync 0;", "~{memory}"() nounwind convergent{{$}}
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  ; CHECK: asm sideeffect "membar.gl;", "~{memory}"() nounwind{{$}}
  call void @llvm.nvvm.membar.gl()
  ; CHECK: asm sideeffect "{{.*}}vote.sync.ballot.b32 {{.*}}", "=r,r,r"({{.*}}) nounwind convergent{{$}}
  %mask = call i32 @llvm.nvvm.vote.ballot.sync(i32 -1, i1 %vote)
  ; CHECK: asm sideeffect "mov.u32 $0, %clock;", "=r"() nounwind{{$}}
  %time = call i32 @llvm.nvvm.read.ptx.sreg.clock()
  ; CHECK: asm "mul.hi.u32 $0, $1, $2;", "=r,r,r"({{.*}}) nounwind readnone{{$}}
  %high = call i32 @llvm.nvvm.mulhi.ui(i32 %mask, i32 %time)
  store i32 %high, ptr %p
  ret void
}
