; What neither backend can compile is the same clear error on both.
; RUN: rm -rf %t && split-file %s %t
; DEFINE: %{case} =
; DEFINE: %{check} = \
; DEFINE:   not %S/inputs/compile llc %t/%{case}.ll 2>&1 | FileCheck %s --check-prefix=%{case} && \
; DEFINE:   not %S/inputs/compile nvvm %t/%{case}.ll 2>&1 | FileCheck %s --check-prefix=%{case}

;--- UNDEFINED.ll
; REDEFINE: %{case} = UNDEFINED
; RUN: %{check}
; UNDEFINED: undefined symbol `getpid`, in `<demo::Grid as demo::Step>::step`
declare i32 @getpid()
define void @"_ZN41_$LT$demo..Grid$u20$as$u20$demo..Step$GT$4step17h0123456789abcdefE"() {
  call i32 @getpid()
  ret void
}

;--- MISTYPED.ll
; REDEFINE: %{case} = MISTYPED
; RUN: %{check}
; MISTYPED: `__nv_sinf` is declared as double (double), but libdevice has float (float), in `demo::wave`
declare double @__nv_sinf(double)
define double @_RNvCs1234_4demo4wave(double %x) {
  %y = call double @__nv_sinf(double %x)
  ret double %y
}

;--- SHARED.ll
; REDEFINE: %{case} = SHARED
; RUN: %{check}
; SHARED: the shared variable `tile` has an initial value
@tile = addrspace(3) global i32 7

;--- QUAD.ll
; REDEFINE: %{case} = QUAD
; RUN: %{check}
; QUAD: no arithmetic on floats wider than 64 bits, in `twice`
define fp128 @twice(fp128 %x) {
  %y = fadd fp128 %x, %x
  ret fp128 %y
}

;--- NAME.ll
; REDEFINE: %{case} = NAME
; RUN: %{check}
; NAME: PTX does not allow `a.b` as the name of a kernel
define ptx_kernel void @a.b() {
  ret void
}

;--- HOST.ll
; REDEFINE: %{case} = HOST
; RUN: %{check}
; HOST: is for x86_64-unknown-linux-gnu, not for nvptx64-nvidia-cuda
target triple = "x86_64-unknown-linux-gnu"

;--- SYNTAX.ll
; REDEFINE: %{case} = SYNTAX
; RUN: %{check}
; SYNTAX: SYNTAX.ll:4:1: expected top-level entity
nonsense
