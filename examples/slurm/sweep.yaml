# A small sweep to try shards on: six rows of two contestants.
version: 1

matrix:
  n: [256, 1024, 4096]
  block: [64, 256]

stages:
  mir:  { use: frontend-mir, with: { source: ../vecadd } }
  ir:   { use: ir-pliron, from: mir }
  llvm: { use: llvm-emit, from: ir }
  llc:  { use: ptx-llc, from: llvm }
  nvvm: { use: ptx-nvvm, from: llvm }
  launch:
    use: runtime-launch
    from: [llc, nvvm]
    with:
      kernel: vecadd
      threads: ${n}
      args:
        a: { random: "${n}", seed: 1 }
        b: { random: "${n}", seed: 2 }
        c: { zeros: "${n}" }
  report: { use: compare, from: launch }
