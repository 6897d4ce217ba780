// ptxas refuses an initializer that holds a shared address, so the optimizer must make none.
// RUN: rm -rf %t && oxide-pipeline run %{root}/plugins/llvm-emit/tests/inputs/emit.yaml --out %t/run \
// RUN:   --set in.path=%s --set llvm.emit_llvm_ir=%t/kept.ll
// RUN: FileCheck %s --implicit-check-not=switch.table --implicit-check-not=thread_local <%t/kept.ll

llvm.mlir.global internal @a() {addr_space = 3 : i32} : i32
llvm.mlir.global internal @b() {addr_space = 3 : i32} : i32
llvm.mlir.global internal @c() {addr_space = 3 : i32} : i32
llvm.mlir.global internal @d() {addr_space = 3 : i32} : i32

// CHECK: define ptx_kernel void @chooses
llvm.func @chooses(%choice: i32, %out: !llvm.ptr) attributes {nvvm.kernel} {
  %a = llvm.mlir.addressof @a : !llvm.ptr<3>
  %b = llvm.mlir.addressof @b : !llvm.ptr<3>
  %c = llvm.mlir.addressof @c : !llvm.ptr<3>
  %d = llvm.mlir.addressof @d : !llvm.ptr<3>
  llvm.switch %choice : i32, ^chosen(%a : !llvm.ptr<3>) [
    0: ^chosen(%b : !llvm.ptr<3>), 1: ^chosen(%c : !llvm.ptr<3>), 2: ^chosen(%d : !llvm.ptr<3>)
  ]
^chosen(%place: !llvm.ptr<3>):
  %generic = llvm.addrspacecast %place : !llvm.ptr<3> to !llvm.ptr
  llvm.store %generic, %out : !llvm.ptr, !llvm.ptr
  llvm.return
}
