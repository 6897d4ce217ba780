# The benchmark's kernels through both backends, and their twins through nvcc. A config that extends this
# one says what to launch.
version: 1

settings:
  arch: sm_90
  fma_contraction: true
  print_resources: false # the report has them

stages:
  mir:  { use: frontend-mir, with: { source: kernels } }
  ir:   { use: ir-pliron, from: mir }
  llvm: { use: llvm-emit, from: ir }
  llc-ptx:  { use: ptx-llc, from: llvm }
  nvvm-ptx: { use: ptx-nvvm, from: llvm }
  nvcc-ptx:
    use: exec
    with:
      kind: ptx
      command: [nvcc, -O3, -ptx, "-arch=${arch}", "-fmad=${fma_contraction}", twins/all.cu, -o, "{output}"]
      inputs: [twins]

  llc:  { use: ptx-assemble, from: llc-ptx }
  nvvm: { use: ptx-assemble, from: nvvm-ptx }
  nvcc: { use: ptx-assemble, from: nvcc-ptx }

  launch: { use: runtime-launch, from: [llc, nvvm, nvcc], with: { reference: nvcc, isolate: false } }
  report: { use: compare, from: launch, with: { baseline: nvcc } }
