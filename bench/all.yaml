# kernels.yaml with two more contestants: stock rustc, and each kernel's winner in an earlier run.
version: 1
extends: kernels.yaml

matrix:
  compiler: [llc, nvvm, best, rustc, nvcc]

exclude:
  - { compiler: rustc, case: [transpose, matmul_tiled, histogram, scan, softmax, black_scholes] }

stages:
  best-ptx: { use: ptx-pick, from: llc-ptx, with: { winners: winners.json } }
  rustc-ptx:
    use: exec
    with:
      kind: ptx
      command: [stock/build.sh, "${arch}", "{output}"]
      inputs: [stock/Cargo.toml, stock/src, kernels/src]
      tools: [cargo, rustc]

  best:  { use: ptx-assemble, from: best-ptx }
  rustc: { use: ptx-assemble, from: rustc-ptx }

  launch: { from: "${compiler}" }
  report: { with: { contestants: [compiler] } }
