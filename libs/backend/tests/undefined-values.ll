; Every path writes a merged register, since ptxas takes its range from the writes alone.
; RUN: %S/inputs/compile llc %s | FileCheck %s --implicit-check-not=implicit-def
; RUN: %S/inputs/compile nvvm %s | FileCheck %s

; CHECK: mov.{{[bu]}}{{16|32}} %r{{s?[0-9]+}}, 0;
define ptx_kernel void @padding(ptr %out, i1 %has_payload) {
entry:
  br i1 %has_payload, label %payload, label %done
payload:
  %loaded = load volatile i8, ptr %out
  br label %done
done:
  %byte = phi i8 [%loaded, %payload], [undef, %entry]
  store volatile i8 %byte, ptr %out
  ret void
}
