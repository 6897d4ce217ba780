; Variables that lead back to themselves are declared ahead, and ptxas's warning about that is not shown.
; DEFINE: %{check} = 2>&1 | FileCheck %s --implicit-check-not=warning --implicit-check-not=oxide_cyclic
; RUN: %S/inputs/compile llc %s %{check}
; RUN: %S/inputs/compile nvvm %s %{check}
; RUN: %S/inputs/compile nvvm %s arch=sm_100 %{check}

; CHECK-DAG: .extern .global .align 8 .u64 ring[1];
; CHECK-DAG: .visible .global .align 8 .u64 ring[1] = {generic(link)};
; CHECK-DAG: .global .align 8 .u64 link[1] = {generic(ring)};
@ring = global ptr @link
@link = internal global ptr @ring

; CHECK-DAG: .extern .const .align 8 .u64 a_self[2];
; CHECK-DAG: .visible .const .align 8 .u64 a_self[2] = {7, generic(a_self)+8};
@a.self = private addrspace(4) constant { i64, ptr } {
  i64 7, ptr getelementptr (i8, ptr addrspacecast (ptr addrspace(4) @a.self to ptr), i64 8) }

define ptx_kernel void @expose(ptr %out) {
  store ptr addrspacecast (ptr addrspace(4) @a.self to ptr), ptr %out
  ret void
}
