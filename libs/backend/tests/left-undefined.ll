; A symbol that only the PTX shows to be undefined would pass every tool until the module is loaded.
; RUN: not %S/inputs/compile llc %s 2>&1 | FileCheck %s
; RUN: not %S/inputs/compile nvvm %s 2>&1 | FileCheck %s
; CHECK: undefined symbol `missing`, in `demo::step`

define void @_RNvCs1234_4demo4step() {
  call void asm sideeffect ".extern .func missing();\0Acall missing;", ""()
  ret void
}
