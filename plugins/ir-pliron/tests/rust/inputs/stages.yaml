version: 1
settings:
  arch: sm_90
stages:
  mir:  { use: frontend-mir }
  ir:   { use: ir-pliron, from: mir }
  llvm: { use: llvm-emit, from: ir }
  llc:  { use: ptx-llc, from: llvm }
  nvvm: { use: ptx-nvvm, from: llvm }
  llc-cubin:  { use: ptx-assemble, from: llc, with: { sass: false } }
  nvvm-cubin: { use: ptx-assemble, from: nvvm, with: { sass: false } }
