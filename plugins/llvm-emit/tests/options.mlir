// DEFINE: %{emit} = rm -rf %t && oxide-pipeline run %S/inputs/emit.yaml --out %t/run --set in.path=%s \
// DEFINE:   --set llvm.emit_llvm_ir=%t/kept.ll --set llc.copy_to=%t/llc.ptx --set nvvm.copy_to=%t/nvvm.ptx
// DEFINE: %{expect} =
// DEFINE: %{both} = FileCheck %s --check-prefix=%{expect} <%t/llc.ptx && \
// DEFINE:   FileCheck %s --check-prefix=%{expect} <%t/nvvm.ptx

// The second run gets every one of these files from the cache.
// RUN: rm -rf %t.cache && export OXIDE_STAGE_CACHE=%t.cache
// RUN: %{emit} --set llvm.emit_llvm_bitcode=%t/kept.bc
// RUN: %{emit} --set llvm.emit_llvm_bitcode=%t/kept.bc 2>&1 | grep -E '(llvm|llc|nvvm): cached' | count 3
// RUN: FileCheck %s --check-prefixes=ANY,RELEASE --implicit-check-not=unused <%t/kept.ll
// RUN: llvm-dis %t/kept.bc -o - | FileCheck %s --check-prefixes=ANY,RELEASE
// ANY: target datalayout = "e-{{.*}}i128:128
// ANY: target triple = "nvptx64-nvidia-cuda"
// RELEASE: define ptx_kernel void @count(
// RELEASE-NOT: @twice(
// RELEASE: asm sideeffect "atom.acq_rel.gpu.global.add.u32 $0, [$1], $2;", "=r,l,r,~{memory}"
// REDEFINE: %{expect} = PLAIN
// RUN: %{both}
// RUN: not grep '\.loc[^a]' %t/llc.ptx %t/nvvm.ptx
// PLAIN: call.uni

// RUN: %{emit} --set llvm.optix=true
// REDEFINE: %{expect} = OPTIX
// RUN: %{both}
// OPTIX: .entry count
// OPTIX-NOT: call.uni

// RUN: %{emit} --set llvm.release=false --set llc.release=false --set nvvm.release=false
// RUN: FileCheck %s --check-prefixes=ANY,DEBUG --implicit-check-not=unused <%t/kept.ll
// DEBUG: call void @apart(
// REDEFINE: %{expect} = LINES
// RUN: %{both}
// RUN: %{emit} --set llvm.debug=line-tables
// RUN: %{both}
// RUN: %{emit} --set llvm.debug=line-tables --set nvvm.arch=sm_100
// RUN: %{both}
// LINES: .target sm_{{[0-9]+$}}
// LINES-DAG: .loc {{[0-9]+}} 12 5
// LINES-DAG: .loc {{[0-9]+}} 31 9
// LINES-DAG: .file {{.*}}/src/kernel.rs"
// LINES-DAG: .file {{.*}}/src/helper.rs"

// RUN: %{emit} --set llvm.release=false --set llvm.generate_line_info=false
// RUN: not grep '\.loc[^a]' %t/llc.ptx %t/nvvm.ptx

llvm.mlir.global internal constant @unused_table("abc") {addr_space = 1 : i32}
llvm.func internal @unused_function() {
  llvm.return
}

llvm.func internal @twice(%x: i32) -> i32 attributes {convergent} {
  %y = llvm.mul %x, %x : i32 loc("/src/helper.rs":31:9)
  llvm.return %y : i32 loc("/src/helper.rs":32:1)
} loc("/src/helper.rs":30:1)

llvm.func internal @apart(%p: !llvm.ptr, %x: i32) attributes {convergent, no_inline} {
  llvm.store volatile %x, %p : i32, !llvm.ptr loc("/src/helper.rs":41:9)
  llvm.return loc("/src/helper.rs":42:1)
} loc("/src/helper.rs":40:1)

llvm.func @count(%p: !llvm.ptr) attributes {nvvm.kernel, convergent} {
  %id = nvvm.read.ptx.sreg.tid.x : i32 loc("/src/kernel.rs":10:5)
  %x = llvm.call @twice(%id) : (i32) -> i32 loc("/src/kernel.rs":11:5)
  %old = llvm.atomicrmw add %p, %x syncscope("device") acq_rel : !llvm.ptr, i32 loc("/src/kernel.rs":12:5)
  llvm.call @apart(%p, %old) : (!llvm.ptr, i32) -> () loc("/src/kernel.rs":13:5)
  llvm.return loc("/src/kernel.rs":14:1)
} loc("/src/kernel.rs":9:1)
