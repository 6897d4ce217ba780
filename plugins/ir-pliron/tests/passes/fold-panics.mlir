// RUN: oxide-opt %s -mir-fold-panics -symbol-dce | FileCheck %s --implicit-check-not=@describe --implicit-check-not=@fail

mir.func private @describe(%message: !llvm.ptr) {
  mir.unsupported "what only a panic's message needs"
}

mir.func private @fail(%message: !llvm.ptr) {
  mir.goto ^next
^next:
  mir.panic
}

// CHECK-LABEL: @the_message_goes
// CHECK: mir.switch
// CHECK-NEXT: ^bb1:
// CHECK-NEXT: mir.panic
// CHECK-NEXT: ^bb2:
// CHECK-NEXT: mir.return
mir.func @the_message_goes(%ok: i8) {
  %message = mir.local size 8 align 8
  mir.switch %ok : i8, [0 : i8] [^bad] else ^good
^bad:
  %f = mir.address @describe
  mir.store %f, %message align 8 : !llvm.ptr
  mir.goto ^call
^call:
  mir.call @fail(%message) : (!llvm.ptr) -> ()
  mir.unreachable
^good:
  mir.return
}

mir.func private @vprintf(!llvm.ptr)

mir.func private @print(%text: !llvm.ptr) {
  mir.call @vprintf(%text) : (!llvm.ptr) -> ()
  mir.return
}

// CHECK-LABEL: @output_stays
// CHECK-NEXT: mir.call @print
// CHECK-NEXT: mir.panic
mir.func @output_stays(%text: !llvm.ptr) {
  mir.call @print(%text) : (!llvm.ptr) -> ()
  mir.call @fail(%text) : (!llvm.ptr) -> ()
  mir.unreachable
}

// CHECK-LABEL: @a_loop_that_may_end_in_a_panic_stays
// CHECK: mir.load
mir.func @a_loop_that_may_end_in_a_panic_stays(%p: !llvm.ptr) {
  mir.goto ^loop
^loop:
  %x = mir.load %p align 1 : i8
  mir.switch %x : i8, [0 : i8] [^loop] else ^bad
^bad:
  mir.panic
}
