// RUN: oxide-opt %s -mir-split-locals -mem2reg | FileCheck %s

// CHECK-LABEL: @fields_become_values
// CHECK-NOT: mir.local
// CHECK: mir.goto ^[[JOIN:.*]](%arg1 : f32)
// CHECK: mir.goto ^[[JOIN]](%arg2 : f32)
// CHECK: ^[[JOIN]](%[[MERGED:.*]]: f32):
// CHECK-NEXT: mir.return %arg0, %[[MERGED]]
mir.func @fields_become_values(%tag: i32, %a: f32, %b: f32) -> (i32, f32) {
  %pair = mir.local size 8 align 4
  %second = mir.field %pair + 4
  mir.store %tag, %pair align 4 : i32
  mir.switch %tag : i32, [0 : i32] [^zero] else ^other
^zero:
  mir.store %a, %second align 4 : f32
  mir.goto ^join
^other:
  mir.store %b, %second align 4 : f32
  mir.goto ^join
^join:
  %x = mir.load %pair align 4 : i32
  %y = mir.load %second align 4 : f32
  mir.return %x, %y : i32, f32
}

// CHECK-LABEL: @overlapping_reads_stay
// CHECK: mir.local size 4
mir.func @overlapping_reads_stay(%x: i32) -> i8 {
  %word = mir.local size 4 align 4
  mir.store %x, %word align 4 : i32
  %byte = mir.field %word + 3
  %y = mir.load %byte align 1 : i8
  mir.return %y : i8
}

// A pointer to one field may be used to reach its neighbours.
// CHECK-LABEL: @an_escaping_field_keeps_the_whole
// CHECK: mir.local size 8
// CHECK: mir.load
mir.func @an_escaping_field_keeps_the_whole(%out: !llvm.ptr) -> i32 {
  %pair = mir.local size 8 align 4
  %second = mir.field %pair + 4
  mir.store %second, %out align 8 : !llvm.ptr
  %x = mir.load %pair align 4 : i32
  mir.return %x : i32
}

// CHECK-LABEL: @volatile_stays
// CHECK: mir.load volatile
mir.func @volatile_stays(%x: i32) -> i32 {
  %word = mir.local size 4 align 4 holds i32
  mir.store %x, %word align 4 : i32
  %y = mir.load volatile %word align 4 : i32
  mir.return %y : i32
}

// The only store does not reach the first turn of the loop.
// CHECK-LABEL: @a_later_store_is_not_forwarded
// CHECK: ^{{.*}}(%[[OLD:.*]]: i32):
// CHECK: mir.return %[[OLD]]
mir.func @a_later_store_is_not_forwarded(%x: i32) -> i32 {
  %word = mir.local size 4 align 4
  mir.goto ^loop
^loop:
  %old = mir.load %word align 4 : i32
  mir.store %x, %word align 4 : i32
  mir.switch %x : i32, [0 : i32] [^done] else ^again
^again:
  mir.goto ^loop
^done:
  mir.return %old : i32
}
