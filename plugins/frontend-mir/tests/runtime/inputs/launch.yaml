version: 1
settings: { arch: sm_90, panic: report, source: none, target: device, kernel: none, heap: 8388608 }
stages:
  mir: { use: frontend-mir }
  ir: { use: ir-pliron, from: mir }
  llvm: { use: llvm-emit, from: ir }
  llc: { use: ptx-llc, from: llvm }
  nvvm: { use: ptx-nvvm, from: llvm }
  launch:
    use: runtime-launch
    from: [llc, nvvm]
    with: { kernel: "${kernel}", threads: 1, samples: 0, heap_bytes: "${heap}", args: { out: { expect: [7] } } }
