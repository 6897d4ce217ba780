# One LLVM module through one backend, and then through ptxas.
version: 1
settings:
  backend: llc
stages:
  in:    { use: file, with: { kind: llvm-ir } }
  ptx:   { use: "ptx-${backend}", from: in }
  cubin: { use: ptx-assemble, from: ptx, with: { sass: false } }
