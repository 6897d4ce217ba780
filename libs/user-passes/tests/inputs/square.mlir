// `*out = helper(*in)`, where `helper` squares. The request to unroll makes llvm-emit run half of O3 ahead of the whole.
llvm.mlir.global external @STEPS(0 : i32) {addr_space = 1 : i32} : i32
llvm.func @cuda_oxide_unroll(i32) -> i32

llvm.func internal @helper(%x: i32) -> i32 attributes {no_inline, convergent} {
  %square = llvm.mul %x, %x : i32
  llvm.return %square : i32
}

llvm.func @k(%in: !llvm.ptr, %out: !llvm.ptr {llvm.noalias})
    attributes {nvvm.kernel, convergent, passthrough = [["oxide-frozen", "0"]]} {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %token = llvm.call @cuda_oxide_unroll(%zero) : (i32) -> i32
  %x = llvm.load %in : !llvm.ptr -> i32
  %same = llvm.xor %x, %zero : i32
  %twice = llvm.add %same, %same : i32
  %again = llvm.sub %twice, %x : i32
  %square = llvm.call @helper(%again) : (i32) -> i32
  llvm.store %square, %out : i32, !llvm.ptr
  llvm.return
}
