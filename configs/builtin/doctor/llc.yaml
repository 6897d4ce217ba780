# `oxide-pipeline doctor` runs each config of this folder, and shows what its last stage says.
version: 1
stages:
  mir:  { use: frontend-mir, with: { source: kernel.rs } }
  ir:   { use: ir-pliron, from: mir }
  llvm: { use: llvm-emit, from: ir }
  ptx:  { use: ptx-llc, from: llvm }
  launch:
    use: runtime-launch
    from: { kernel: ptx }
    with:
      kernel: scale_add
      grid: 2
      block: 4
      samples: 0
      args:
        a: [0, 1, 2, 3, -4, 0.5]
        factor: 3
        sums: { expect: [1, 4, 7, 10, -11, 2.5], rtol: 0 }
