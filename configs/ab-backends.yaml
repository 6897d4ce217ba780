# llc, libNVVM and nvcc over four kernels, two sizes and both FMA settings.
version: 1
extends: ../bench/contestants.yaml

matrix:
  case:
    - kernel: saxpy
      threads: ${n / 4}
      args: { a: 1.5, x: { random: "${n / 4}" }, y: { random: "${n / 4}" } }
    - kernel: fir
      threads: ${n}
      args: { signal: { random: "${n + 30}" }, taps: { random: 31 }, output: { zeros: "${n}" } }
    - kernel: softmax
      threads: ${n / 32}
      args: { rows: "${n / 1024}", width: 1024, input: { random: "${n}" }, output: { zeros: "${n}" } }
    - kernel: nbody
      threads: ${n / 16}
      args: { system_size: 64, bodies: { random: "${n / 16}" }, accelerations: { zeros: "${n / 16}", atol: 1e-3 } }
  n: [1048576, 16777216]
  fma_contraction: [true, false]
