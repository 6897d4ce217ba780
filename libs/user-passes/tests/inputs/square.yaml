version: 1
settings: { steps: 0, result: 9 }
stages:
  in:   { use: file, with: { path: square.mlir, kind: pliron, manifest: square.json } }
  llvm: { use: llvm-emit, from: in }
  llc:  { use: ptx-llc, from: llvm }
  nvvm: { use: ptx-nvvm, from: llvm }
  launch:
    use: runtime-launch
    from: [llc, nvvm]
    with:
      kernel: k
      threads: 1
      args: { in: [3], out: { zeros: 1, expect: "${result}" } }
      globals: { STEPS: { expect: "${steps}" } }
