// RUN: rm -rf %t && split-file %s %t
// DEFINE: %{emit} = oxide-pipeline run %S/inputs/emit.yaml --out %t/run

// RUN: not %{emit} --set in.path=%t/invalid.mlir 2>&1 | FileCheck %s --check-prefix=INVALID
// INVALID: invalid.mlir:2:15: use of undeclared SSA value name
// RUN: not %{emit} --set in.path=%t/unaligned.mlir --set llvm.debug=line-tables 2>&1 | FileCheck %s --check-prefix=UNALIGNED
// UNALIGNED: an atomic must be aligned to its size, in `unaligned`
// UNALIGNED-NEXT: at /src/kernel.rs:4:7

//--- invalid.mlir
llvm.func @broken() -> i32 {
  llvm.return %missing : i32
}

//--- unaligned.mlir
llvm.func @unaligned(%p: !llvm.ptr, %x: i64) attributes {nvvm.kernel} {
  %old = llvm.atomicrmw add %p, %x monotonic {alignment = 4} : !llvm.ptr, i64 loc("/src/kernel.rs":4:7)
  llvm.return loc("/src/kernel.rs":5:1)
} loc("/src/kernel.rs":3:1)
