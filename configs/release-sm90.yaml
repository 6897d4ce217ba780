# The example kernels through both backends, checked against references and timed side by side.
version: 1

settings:
  arch: sm_90
  ptx_fallback: true # for a GPU or driver that the cubins do not fit

stages:
  mir:  { use: frontend-mir, with: { source: ../examples/kernels } }
  ir:   { use: ir-pliron, from: mir }
  llvm: { use: llvm-emit, from: ir }
  llc:  { use: ptx-llc, from: llvm }
  nvvm: { use: ptx-nvvm, from: llvm }

  # The machine code that is launched, with each kernel's registers, spills and shared memory.
  llc-cubin:  { use: ptx-assemble, from: llc }
  nvvm-cubin: { use: ptx-assemble, from: nvvm }

  vecadd:
    use: runtime-launch
    from: { llc: llc-cubin, nvvm: nvvm-cubin }
    with:
      kernel: vecadd
      threads: 10007
      args:
        a: { file: ../examples/data/vecadd-a.npy }
        b: { file: ../examples/data/vecadd-b.npy }
        c: { expect: ../examples/data/vecadd-c.npy, rtol: 0 }

  matmul:
    use: runtime-launch
    from: { llc: llc-cubin, nvvm: nvvm-cubin }
    with:
      kernel: matmul
      threads: [75, 67]
      block: [16, 16]
      args:
        m: 67
        k: 53
        a: { file: ../examples/data/matmul-a.npy }
        b: { file: ../examples/data/matmul-b.npy }
        c: { expect: ../examples/data/matmul-c.npy, fields: { width: 75 } }

  reduce:
    use: runtime-launch
    from: { llc: llc-cubin, nvvm: nvvm-cubin }
    with:
      kernel: reduce
      grid: 8
      block: 256
      args:
        values: { file: ../examples/data/reduce-values.npy }
        total: { expect: ../examples/data/reduce-total.npy }

  summarize:
    use: runtime-launch
    from: { llc: llc-cubin, nvvm: nvvm-cubin }
    with:
      kernel: summarize
      threads: 501
      args:
        query: { window: 24, filter: { Between: { low: -300, high: 450 } }, baseline: { Some: 75 } }
        signal: { file: ../examples/data/summarize-signal.npy }
        summaries: { expect: ../examples/data/summarize-summaries.npy }

  report: { use: compare, from: [vecadd, matmul, reduce, summarize] }
