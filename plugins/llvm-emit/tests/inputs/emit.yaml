version: 1
stages:
  in:   { use: file, with: { kind: pliron } }
  llvm: { use: llvm-emit, from: in }
  llc:  { use: ptx-llc, from: llvm }
  nvvm: { use: ptx-nvvm, from: llvm }
  llc-cubin:  { use: ptx-assemble, from: llc, with: { sass: false } }
  nvvm-cubin: { use: ptx-assemble, from: nvvm, with: { sass: false } }
