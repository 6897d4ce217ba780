// An atomic or a fence orders its callers' memory too, even where the function that holds it is not inlined.
// RUN: rm -rf %t && oxide-pipeline run %{root}/plugins/llvm-emit/tests/inputs/emit.yaml --out %t/run \
// RUN:   --set in.path=%s --set llc.copy_to=%t/llc.ptx --set nvvm.copy_to=%t/nvvm.ptx
// RUN: FileCheck %s --implicit-check-not='orders memory' <%t/llc.ptx
// RUN: FileCheck %s --implicit-check-not='orders memory' <%t/nvvm.ptx

llvm.mlir.global internal @message(0 : i32) {addr_space = 1 : i32} : i32

llvm.func internal @acquire(%flag: !llvm.ptr) -> i32 attributes {no_inline} {
  %seen = llvm.load %flag atomic acquire {alignment = 4 : i64} : !llvm.ptr -> i32
  llvm.return %seen : i32
}

llvm.func internal @release(%flag: !llvm.ptr, %value: i32) attributes {no_inline} {
  llvm.store %value, %flag atomic release {alignment = 4 : i64} : i32, !llvm.ptr
  llvm.return
}

llvm.func internal @order() attributes {no_inline} {
  llvm.fence seq_cst
  llvm.return
}

// CHECK-LABEL: .entry reads_again
// CHECK: ld.global{{.*}}[message]
// CHECK: call.uni
// CHECK: ld.global{{.*}}[message]
// CHECK: call.uni
// CHECK: ld.global{{.*}}[message]
llvm.func @reads_again(%flag: !llvm.ptr, %out: !llvm.ptr) attributes {nvvm.kernel} {
  %message = llvm.mlir.addressof @message : !llvm.ptr<1>
  %first = llvm.load %message : !llvm.ptr<1> -> i32
  %seen = llvm.call @acquire(%flag) : (!llvm.ptr) -> i32
  %second = llvm.load %message : !llvm.ptr<1> -> i32
  llvm.call @order() : () -> ()
  %third = llvm.load %message : !llvm.ptr<1> -> i32
  %two = llvm.add %first, %second : i32
  %three = llvm.add %two, %third : i32
  llvm.store %three, %out : i32, !llvm.ptr
  llvm.return
}

// CHECK-LABEL: .entry writes_both
// CHECK: st.global{{.*}}[message]
// CHECK: call.uni
// CHECK: st.global{{.*}}[message]
llvm.func @writes_both(%flag: !llvm.ptr, %first: i32, %second: i32) attributes {nvvm.kernel} {
  %message = llvm.mlir.addressof @message : !llvm.ptr<1>
  llvm.store %first, %message : i32, !llvm.ptr<1>
  llvm.call @release(%flag, %first) : (!llvm.ptr, i32) -> ()
  llvm.store %second, %message : i32, !llvm.ptr<1>
  llvm.return
}
