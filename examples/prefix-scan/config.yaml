# The prefix scan through both backends, checked against NumPy's. Any number and size of blocks will do.
version: 1

settings:
  arch: sm_75
  ptx_fallback: true # for a GPU or driver that the cubins do not fit
  blocks: 7
  block_size: 256

stages:
  mir:  { use: frontend-mir, with: { source: . } }
  ir:   { use: ir-pliron, from: mir }
  llvm: { use: llvm-emit, from: ir }
  llc:  { use: ptx-llc, from: llvm }
  nvvm: { use: ptx-nvvm, from: llvm }

  llc-cubin:  { use: ptx-assemble, from: llc }
  nvvm-cubin: { use: ptx-assemble, from: nvvm }

  scan:
    use: runtime-launch
    from: { llc: llc-cubin, nvvm: nvvm-cubin }
    with:
      buffers:
        values: { file: ../data/scan-values.npy }
        totals: { zeros: "${blocks}" }
        sums: { expect: ../data/scan-sums.npy }
      launches:
        - kernel: stretch_totals
          grid: ${blocks}
          block: ${block_size}
          args: { values: values, totals: totals }
        - kernel: running_sums
          grid: ${blocks}
          block: ${block_size}
          args: { values: values, totals: totals, sums: sums }

  report: { use: compare, from: scan }
