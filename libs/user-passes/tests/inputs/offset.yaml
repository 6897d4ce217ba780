version: 1
settings: { result: 1009 }
stages:
  mir:  { use: frontend-mir, with: { source: offset.rs } }
  ir:   { use: ir-pliron, from: mir }
  llvm: { use: llvm-emit, from: ir }
  llc:  { use: ptx-llc, from: llvm }
  launch:
    use: runtime-launch
    from: llc
    with: { kernel: k, threads: 1, args: { values: { values: [2], expect: "${result}" } } }
