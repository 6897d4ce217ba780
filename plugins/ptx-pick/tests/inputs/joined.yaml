# Each backend alone, and both ways to mix them. `call` gets a trait object that `store` made, and before it one
# that a static starts with.
version: 1
settings:
  arch: sm_90
stages:
  mir:  { use: frontend-mir, with: { source: kernels.rs } }
  ir:   { use: ir-pliron, from: mir }
  llvm: { use: llvm-emit, from: ir }
  llc:  { use: ptx-llc, from: llvm }
  nvvm: { use: ptx-nvvm, from: llvm }
  nvvm-calls:  { use: ptx-pick, from: llc, with: { winners: nvvm-calls.json } }
  nvvm-stores: { use: ptx-pick, from: llc, with: { winners: nvvm-stores.json } }
  launch:
    use: runtime-launch
    from: [llc, nvvm, nvvm-calls, nvvm-stores]
    with:
      samples: 0
      globals: { SCALE: 10, VISITS: { values: [100], expect: [1170] } }
      launches:
        - { kernel: call, threads: 1, shared_bytes: 4, args: { n: 4, out: { expect: [[2, 4, 1, 0, 113]] } } }
        - { kernel: store, threads: 1, args: { n: 3, out: { expect: [102] } } }
        - { kernel: call, threads: 1, shared_bytes: 4, args: { n: 5, out: { expect: [[96, 175, 0, 1, 135]] } } }
        - { kernel: scale, threads: 1, args: { x: 3, out: { expect: [10] } } }
  report: { use: compare, from: launch }
