; RUN: rm -rf %t && split-file %s %t
; DEFINE: %{backend} =
; DEFINE: %{compile} = %S/inputs/compile %{backend}
; DEFINE: %{check} = \
; DEFINE:   %{compile} %t/sum.ll | FileCheck %s --check-prefixes=SM75,OPTIMIZED && \
; DEFINE:   %{compile} %t/sum.ll nvvm_opts=false | FileCheck %s --check-prefix=LITERAL && \
; DEFINE:   %{compile} %t/sum.ll release=false | FileCheck %s --check-prefix=LITERAL && \
; DEFINE:   %{compile} %t/sum.ll release=false nvvm_opts=true | FileCheck %s --check-prefix=OPTIMIZED && \
; DEFINE:   %{compile} %t/sum.ll arch=compute_90 | FileCheck %s --check-prefix=SM90 && \
; DEFINE:   %{compile} %t/elect.ll arch=sm_90 | FileCheck %s --check-prefix=ELECT && \
; DEFINE:   not %{compile} %t/elect.ll 2>&1 | FileCheck %s --check-prefix=TOO-OLD && \
; DEFINE:   %{compile} %t/sum.ll final_module_path=%t/%{backend}/fed.ll >/dev/null && \
; DEFINE:   FileCheck %s --check-prefix=FED <%t/%{backend}/fed.ll
; REDEFINE: %{backend} = llc
; RUN: %{check}
; REDEFINE: %{backend} = nvvm
; RUN: %{check}

; The version is the first with the architecture, unless an instruction needs a later one.
; SM75: .version 6.3
; SM75-NEXT: .target sm_75
; SM90: .version 7.8
; SM90-NEXT: .target sm_90
; ELECT: .version 8.0
; TOO-OLD: ptxas rejects the PTX
; TOO-OLD: 'elect' requires .target sm_90

; OPTIMIZED-NOT: __local_depot
; OPTIMIZED: st.global
; LITERAL: __local_depot
; FED: define {{.*}}void @sum(

;--- sum.ll
define ptx_kernel void @sum(ptr %out, i32 %x) {
  %slot = alloca i32
  store i32 %x, ptr %slot
  %y = load i32, ptr %slot
  store i32 %y, ptr %out
  ret void
}

;--- elect.ll
define ptx_kernel void @elect() {
  call void asm sideeffect "{ .reg .pred p; elect.sync _|p, -1; }", ""()
  ret void
}
