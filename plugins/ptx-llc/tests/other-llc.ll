; RUN: rm -rf %t && split-file %s %t && chmod +x %t/*.sh
; DEFINE: %{compile} = %{root}/libs/backend/tests/inputs/compile llc %t/empty.ll

; RUN: %{compile} llc=%t/signed.sh | FileCheck %s
; CHECK: .entry empty
; CHECK: // by another llc

; RUN: not %{compile} llc=%t/failing.sh 2>&1 | FileCheck %s --check-prefix=FAILS
; FAILS-DAG: out of luck
; FAILS-DAG: -mcpu=sm_75

; A relative path belongs to the config that has it, not to the one that it extends.
; RUN: mkdir %t/base && cp %t/failing.sh %t/base/signed.sh && mv %t/base.yaml %t/base
; RUN: oxide-pipeline run %t/child.yaml --out %t/out
; RUN: cat %t/out/ptx,llc=signed_sh/module.ptx | FileCheck %s

; A call that the backend itself made up is caught in the PTX.
; RUN: not %{compile} llc=%t/libcall.sh 2>&1 | FileCheck %s --check-prefix=LIBCALL
; LIBCALL: undefined symbol `__multi3`, in `demo::wave`

;--- base.yaml
version: 1
stages:
  llvm: { use: file, with: { path: ../empty.ll, kind: llvm-ir } }
  ptx: { use: ptx-llc, from: llvm }
;--- child.yaml
version: 1
extends: base/base.yaml
matrix:
  llc: [null, ./signed.sh]
;--- empty.ll
define ptx_kernel void @empty() {
  ret void
}
;--- signed.sh
#!/bin/sh
llc "$@" && echo "// by another llc"
;--- failing.sh
#!/bin/sh
echo "out of luck" >&2
exit 1
;--- libcall.sh
#!/bin/sh
llc "$@" && cat <<END
.extern .func (.param .b32 result) __multi3();
.func _RNvCs1234_4demo4wave()
{
  .param .b32 result;
  call.uni (result), __multi3, ();
}
END
