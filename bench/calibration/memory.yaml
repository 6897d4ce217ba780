# In each trial, one cubin runs against itself. It is short and bound by memory, so its times are noisy.
version: 1

settings:
  arch: sm_90
  n: 1048576

matrix:
  trial: [
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25,
    26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50]

stages:
  mir:   { use: frontend-mir, with: { source: kernels.rs } }
  ir:    { use: ir-pliron, from: mir }
  llvm:  { use: llvm-emit, from: ir }
  ptx:   { use: ptx-llc, from: llvm }
  cubin: { use: ptx-assemble, from: ptx }

  launch:
    use: runtime-launch
    from: { first: cubin, second: cubin }
    with:
      kernel: copy
      threads: ${n}
      args:
        from: { random: "${n}" }
        to: { zeros: "${n}" }
      isolate: false
      order_seed: ${trial}

  report: { use: compare, from: launch, with: { baseline: first } }
