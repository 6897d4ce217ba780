# Two rings, each in a cluster of four blocks.
version: 1

settings:
  arch: sm_90
  ptx_fallback: true # for a GPU or driver that the cubins do not fit

stages:
  mir:  { use: frontend-mir, with: { source: . } }
  ir:   { use: ir-pliron, from: mir }
  llvm: { use: llvm-emit, from: ir }
  llc:  { use: ptx-llc, from: llvm }
  nvvm: { use: ptx-nvvm, from: llvm }

  llc-cubin:  { use: ptx-assemble, from: llc }
  nvvm-cubin: { use: ptx-assemble, from: nvvm }

  diffuse:
    use: runtime-launch
    from: { llc: llc-cubin, nvvm: nvvm-cubin }
    with:
      kernel: diffuse
      threads: 1024
      block: 128
      args:
        steps: 20
        before: { file: ../data/cluster_exchange-before.npy }
        after: { expect: ../data/cluster_exchange-after.npy }

  report: { use: compare, from: diffuse }
