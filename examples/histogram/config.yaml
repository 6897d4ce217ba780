# The histogram through both backends, checked against NumPy's.
version: 1

settings:
  arch: sm_75
  ptx_fallback: true # for a GPU or driver that the cubins do not fit

stages:
  mir:  { use: frontend-mir, with: { source: . } }
  ir:   { use: ir-pliron, from: mir }
  llvm: { use: llvm-emit, from: ir }
  llc:  { use: ptx-llc, from: llvm }
  nvvm: { use: ptx-nvvm, from: llvm }

  llc-cubin:  { use: ptx-assemble, from: llc }
  nvvm-cubin: { use: ptx-assemble, from: nvvm }

  histogram:
    use: runtime-launch
    from: { llc: llc-cubin, nvvm: nvvm-cubin }
    with:
      kernel: histogram
      grid: 8
      block: 192
      args:
        bytes: { file: ../data/histogram-bytes.npy }
        counts: { expect: ../data/histogram-counts.npy }

  report: { use: compare, from: histogram }
