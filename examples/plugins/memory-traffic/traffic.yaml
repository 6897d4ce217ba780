# Counts the bytes that each line of a kernel loads and stores, on both backends. `plain` is not instrumented: it
# checks the others' results, and on a GPU shows what the counting costs.
version: 1

settings:
  debug: line-tables

stages:
  mir:  { use: frontend-mir, with: { source: row_sums.rs } }
  ir:   { use: ir-pliron, from: mir }
  llvm: { use: llvm-emit, from: ir }
  counted:
    use: llvm-emit
    from: ir
    with:
      llvm_plugins: [build/count-traffic.so]
      llvm_passes_after: count-traffic

  plain: { use: ptx-llc, from: llvm }
  llc:   { use: ptx-llc, from: counted }
  nvvm:  { use: ptx-nvvm, from: counted }

  launch:
    use: runtime-launch
    from: [plain, llc, nvvm]
    with:
      kernel: row_sums
      threads: 1000
      args:
        table: { fill: 3, count: 7000 }
        width: 7
        scales: { fill: 2, count: 1000 }
        sums: { zeros: 1000, expect: 42 }

  report:  { use: compare, from: launch }
  traffic: { use: traffic-report, from: launch.appended }
