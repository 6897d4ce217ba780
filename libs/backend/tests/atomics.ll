; The ordering, scope and address space of every atomic reach the PTX.
; RUN: %S/inputs/compile llc %s | FileCheck %s
; RUN: %S/inputs/compile nvvm %s | FileCheck %s
; RUN: %S/inputs/compile nvvm %s arch=sm_100 | FileCheck %s
; RUN: %S/inputs/compile llc %s release=false | FileCheck %s
; RUN: %S/inputs/compile nvvm %s release=false | FileCheck %s

@counter = internal addrspace(3) global [16 x i8] undef, align 8

; CHECK-LABEL: .entry orderings
define ptx_kernel void @orderings(ptr %p, i32 %x) {
  ; CHECK: atom.relaxed.cta.global.add.u32
  atomicrmw add ptr %p, i32 %x syncscope("block") monotonic
  ; CHECK: atom.acq_rel.gpu.global.add.u32
  atomicrmw sub ptr %p, i32 %x syncscope("device") acq_rel
  ; CHECK: fence.sc.sys;
  ; CHECK: atom.acq_rel.sys.global.max.s32
  atomicrmw max ptr %p, i32 %x seq_cst
  ; CHECK: ld.acquire.gpu.global.b8
  %byte = load atomic i8, ptr %p syncscope("device") acquire, align 1
  ; CHECK: st.release.sys.global.b8
  store atomic i8 %byte, ptr %p release, align 1
  ; CHECK: fence.sc.cta;
  ; CHECK: ld.acquire.cta.global.b64
  %pointer = load atomic ptr, ptr %p syncscope("block") seq_cst, align 8
  ; The stronger of the two orderings.
  ; CHECK: atom.acq_rel.sys.global.cas.b64
  cmpxchg ptr %p, ptr %pointer, ptr null release acquire
  ; CHECK: fence.acq_rel.gpu;
  fence syncscope("device") release
  ; CHECK-NOT: fence
  fence syncscope("singlethread") seq_cst
  ret void
}

; CHECK-LABEL: .entry in_shared
; CHECK: atom.relaxed.cta.shared.add.f64
define ptx_kernel void @in_shared(double %x, i64 %i) {
  %p = getelementptr double, ptr addrspacecast (ptr addrspace(3) @counter to ptr), i64 %i
  atomicrmw fadd ptr %p, double %x syncscope("block") monotonic
  ret void
}

; CHECK-LABEL: .entry in_loops
; CHECK-COUNT-3: atom.release.sys.global.cas.b32
; CHECK: atom.acquire.sys.global.cas.b64
define ptx_kernel void @in_loops(ptr %p) {
  atomicrmw add ptr %p, i8 1 release
  atomicrmw fadd ptr %p, half 1.0 release
  cmpxchg ptr %p, i16 1, i16 2 release monotonic
  atomicrmw nand ptr %p, i64 5 acquire
  ret void
}

; CHECK-LABEL: .entry in_local
; CHECK-NOT: atom.
define ptx_kernel void @in_local(ptr %out, i32 %x) {
  %slot = alloca i32
  store atomic i32 %x, ptr %slot seq_cst, align 4
  %old = atomicrmw add ptr %slot, i32 1 seq_cst
  store i32 %old, ptr %out
  ret void
}

; CHECK-LABEL: .entry anywhere
; CHECK: isspacep.local
; CHECK: atom.relaxed.sys.exch.b32
define ptx_kernel void @anywhere(ptr %table) {
  %p = load ptr, ptr %table
  %old = atomicrmw xchg ptr %p, i32 1 monotonic
  store i32 %old, ptr %table
  ret void
}
