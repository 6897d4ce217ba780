version: 1
settings:
  arch: sm_90
  release: true
  fma_contraction: false
stages:
  in:   { use: file, with: { kind: llvm-ir } }
  llc:  { use: ptx-llc, from: in }
  nvvm: { use: ptx-nvvm, from: in }
