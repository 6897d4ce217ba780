// RUN: oxide-opt %s -split-input-file -verify-diagnostics

mir.func @f(%x: i32) -> i64 {
  // expected-error @below {{does not match its function's results}}
  mir.return %x : i32
}

// -----
mir.func private @g(i32)
mir.func @f(%x: i64) {
  // expected-error @below {{does not match its callee's type}}
  mir.call @g(%x) : (i64) -> ()
  mir.return
}

// -----
// expected-error @below {{is a kernel, so it needs a body and no results}}
mir.func @k(%x: i32) -> i32 attributes {kernel} {
  mir.return %x : i32
}

// -----
mir.func @f(%x: i8) {
  // expected-error @below {{repeats the case 1 : i8}}
  mir.switch %x : i8, [1 : i8, 1 : i8] [^a, ^a] else ^a
^a:
  mir.return
}

// -----
mir.func @f(%x: i8) {
  // expected-error @below {{has a case of another type}}
  mir.switch %x : i8, [1 : i32] [^a] else ^a
^a:
  mir.return
}

// -----
// expected-error @below {{is shared, so it cannot have an initializer}}
mir.global shared mut @s size 1 align 1 = "\00"

// -----
// expected-error @below {{is mutable but in constant memory}}
mir.global constant mut @s size 1 align 1 = "\00"

// -----
// expected-error @below {{has a relocation out of order or outside its bytes}}
mir.global global @g size 8 align 8 = "12345678" {relocations = [#mir.relocation<1, @g, 0>]}

// -----
mir.func @f() {
  // expected-error @below {{names @missing, which is not a global or a function}}
  %p = mir.address @missing
  mir.return
}

// -----
mir.func @f() {
  mir.goto ^loop
^loop:
  // expected-error @below {{must be in the entry block}}
  %p = mir.local size 4 align 4
  mir.goto ^loop
}

// -----
mir.func @f(%p: !llvm.ptr) {
  // expected-error @below {{attribute 'align' failed to satisfy constraint}}
  %x = mir.load %p align 3 : i32
  mir.return
}

// -----
mir.func @f(%x: f32) {
  // expected-error @below {{needs integers}}
  %y = mir.binary shl %x, %x : f32
  mir.return
}

// -----
mir.func @f(%x: i32) {
  // expected-error @below {{changes the size}}
  %y = mir.transmute %x : i32 to !llvm.ptr
  mir.return
}

// -----
mir.func @f(%x: i8) {
  // expected-error @below {{has a niche of another type than its tag}}
  %y = mir.discriminant %x niche <untagged = 0, first = 1, last = 1, start = 2 : i32> : i8 to i64
  mir.return
}

// -----
mir.func @f(%x: i32) {
  // expected-error @below {{has no function "sqrt" for 'i32'}}
  %y = mir.math "sqrt"(%x) : i32
  mir.return
}

// -----
mir.func @f(%x: i64) {
  // expected-error @below {{does not fit the registers}}
  mir.device "sync_warp"(%x) : (i64) -> ()
  mir.return
}

// -----
mir.func @f(%p: !llvm.ptr) {
  // expected-error @below {{cannot read with ordering release}}
  %x = mir.atomic_load release device %p : i32
  mir.return
}
