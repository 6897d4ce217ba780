# In each trial, one cubin runs against itself, and against itself with 3% more work. count.py counts the verdicts.
version: 1

settings:
  arch: sm_90
  steps: 1600

matrix:
  trial: [
    1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25,
    26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 50,
    51, 52, 53, 54, 55, 56, 57, 58, 59, 60, 61, 62, 63, 64, 65, 66, 67, 68, 69, 70, 71, 72, 73, 74, 75,
    76, 77, 78, 79, 80, 81, 82, 83, 84, 85, 86, 87, 88, 89, 90, 91, 92, 93, 94, 95, 96, 97, 98, 99, 100]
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
