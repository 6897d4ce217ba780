// RUN: oxide-opt %s | oxide-opt -mir-lower | FileCheck %s

// CHECK: llvm.mlir.global internal @tile() {addr_space = 3 : i32, alignment = 16 : i64}
// CHECK-NEXT: llvm.mlir.undef
mir.global "private" shared mut @tile size 64 align 16

// CHECK-LABEL: llvm.func @a_failed_check_traps
// CHECK-SAME: convergent{{.*}}nvvm.kernel
// CHECK: llvm.cond_br %{{.*}}, ^[[GOOD:.*]], ^[[BAD:.*]]
// CHECK: ^[[GOOD]]:
// CHECK: llvm.addrspacecast %{{.*}} : !llvm.ptr<3> to !llvm.ptr
// CHECK: llvm.inline_asm has_side_effects "bar.sync 0;", "~{memory}"
// CHECK: ^[[BAD]]:
// CHECK-NEXT: llvm.intr.trap
mir.func @a_failed_check_traps(%n: i32) attributes {kernel} {
  %i = mir.device "tid_x"() : () -> i32
  %ok = mir.compare lt %i, %n : i32
  mir.check "bounds" %ok
  %p = mir.address @tile
  mir.store %i, %p align 4 : i32
  mir.device "sync_threads"() : () -> ()
  mir.return
}

// CHECK-LABEL: @wide_cases_are_compared_whole
// CHECK-NOT: llvm.switch
// CHECK: llvm.mlir.constant(18446744073709551616 : i128)
// CHECK-NEXT: llvm.icmp "eq"
mir.func @wide_cases_are_compared_whole(%x: i128) {
  mir.switch %x : i128, [1 : i128, 18446744073709551616 : i128] [^a, ^b] else ^b
^a:
  mir.return
^b:
  mir.unreachable
}

// CHECK-LABEL: @rust_semantics
// CHECK: %[[MASK:.*]] = llvm.mlir.constant(31 : i32)
// CHECK-NEXT: %[[AMOUNT:.*]] = llvm.and %arg0, %[[MASK]]
// CHECK-NEXT: llvm.ashr %arg0, %[[AMOUNT]]
// CHECK-NEXT: llvm.fptoui.sat
// CHECK-NEXT: llvm.fcmp "une"
// CHECK-NEXT: llvm.fmul %arg1, %arg1 : f32
// CHECK-NEXT: llvm.atomicrmw min %arg2, %arg0 syncscope("block") acq_rel
mir.func @rust_semantics(%i: i32, %x: f32, %p: !llvm.ptr) {
  %0 = mir.binary signed shr %i, %i : i32
  %1 = mir.cast %x : f32 to i32
  %2 = mir.compare ne %x, %x : f32
  %3 = mir.binary mul %x, %x : f32
  %4 = mir.atomic_update signed min acqrel block %p, %i : i32
  mir.return
}
