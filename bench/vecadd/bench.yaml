# vecadd on 64M elements: the Rust kernel through both backends, against its CUDA C++ twin through nvcc.
version: 1

settings:
  arch: sm_90
  n: 67108864

stages:
  mir:  { use: frontend-mir, with: { source: ../../examples/kernels } }
  ir:   { use: ir-pliron, from: mir }
  llvm: { use: llvm-emit, from: ir }
  llc:  { use: ptx-llc, from: llvm }
  nvvm: { use: ptx-nvvm, from: llvm }
  nvcc:
    use: exec
    with:
      kind: ptx
      command: [nvcc, -O3, -ptx, "-arch=${arch}", vecadd.cu, -o, "{output}"]

  vecadd:
    use: runtime-launch
    from: [llc, nvvm, nvcc]
    with:
      kernel: vecadd
      threads: ${n}
      args:
        a: { random: "${n}", seed: 1 }
        b: { random: "${n}", seed: 2 }
        c: { zeros: "${n}", rtol: 0 }

  report: { use: compare, from: vecadd, with: { baseline: nvcc } }
