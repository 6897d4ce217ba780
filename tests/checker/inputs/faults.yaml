version: 1
settings:
  arch: sm_90
  release: true
  debug: line-tables
  check_races: true
  threads: 64
  n: 1
stages:
  mir:  { use: frontend-mir, with: { source: faults.rs } }
  ir:   { use: ir-pliron, from: mir }
  llvm: { use: llvm-emit, from: ir }
  llc:  { use: ptx-llc, from: llvm }
  nvvm: { use: ptx-nvvm, from: llvm }
  out_of_bounds:
    use: runtime-launch
    from: [llc, nvvm]
    with: { kernel: out_of_bounds, args: { n: "${n}", words: { zeros: 64, expect: 7 } } }
  misaligned:
    use: runtime-launch
    from: [llc, nvvm]
    with: { kernel: misaligned, args: { n: "${n}", words: { zeros: 64, expect: 7 } } }
  deadlock:
    use: runtime-launch
    from: [llc, nvvm]
    with: { kernel: deadlock, args: { n: "${n}", words: { zeros: 64, expect: 7 } } }
  race:
    use: runtime-launch
    from: [llc, nvvm]
    with: { kernel: race, args: { n: "${n}", words: { zeros: 64, expect: 7 } } }
  endless:
    use: runtime-launch
    from: [llc, nvvm]
    with: { kernel: endless, emulator_timeout: 0.5, args: { n: "${n}", words: { zeros: 64, expect: 7 } } }
  panics:
    use: runtime-launch
    from: [llc, nvvm]
    with: { kernel: panics, args: { n: "${n}", words: { zeros: 64, expect: 7 } } }
