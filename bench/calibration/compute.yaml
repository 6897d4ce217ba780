# In each trial, one cubin runs against itself, and against itself with 3% more work. count.py counts the verdicts.
version: 1

settings:
  arch: sm_90
  steps: 1000

matrix:
  trial: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
  work: [100, 103]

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
      kernel: spin
      threads: 262144
      args:
        steps: ${steps * work / 100}
        out: { zeros: 262144, compare: false }
      isolate: false
      order_seed: ${trial}

  report: { use: compare, from: launch, with: { baseline: "first,work=100", contestants: [work] } }
