# Sixteen kernels in safe Rust, against their CUDA C++ twins. See docs/performance.md.
version: 1
extends: contestants.yaml

settings:
  side: 8192 # a multiple of 64; every size follows from it
  n: ${side * side}

matrix:
  case:
    - kernel: vecadd
      threads: ${n}
      args:
        a: { random: "${n}" }
        b: { random: "${n}" }
        c: { zeros: "${n}" }

    - kernel: saxpy
      threads: ${n / 4}
      args:
        a: 1.5
        x: { random: "${n / 4}" }
        y: { random: "${n / 4}" }

    - kernel: reduce
      grid: ${side / 2}
      block: 256
      args:
        values: { random: "${n / 2}" }
        total: { zeros: 1, rtol: 1e-4 }

    - kernel: transpose
      grid: ["${side / 64}", "${side / 64}"]
      block: [64, 8]
      args:
        rows: ${side}
        cols: ${side}
        input: { random: "${n}" }
        output: { zeros: "${n}" }

    - kernel: stencil
      threads: ["${side}", "${side}"]
      block: [32, 8]
      args:
        width: ${side}
        height: ${side}
        input: { random: "${n}" }
        output: { zeros: "${n}" }

    - kernel: fir
      threads: ${n / 2}
      args:
        signal: { random: "${n / 2 + 30}" }
        taps: { random: 31 }
        output: { zeros: "${n / 2}" }

    - &product
      kernel: matmul_naive
      threads: ["${side / 2}", "${side / 2}"]
      block: [16, 16]
      args:
        m: ${side / 2}
        n: ${side / 2}
        k: ${side / 16}
        a: { random: "${n / 32}" }
        b: { random: "${n / 32}" }
        c: { zeros: "${n / 4}" }

    - <<: *product
      kernel: matmul_tiled

    - kernel: spmv
      threads: ${n / 16}
      args:
        starts: { iota: "${n / 512 + 1}", step: 256 }
        columns: { random: "${n / 2}", min: 0, max: "${n / 64 - 1}" }
        values: { random: "${n / 2}" }
        x: { random: "${n / 64}" }
        y: { zeros: "${n / 512}" }

    - kernel: histogram
      grid: ${side / 4}
      block: 256
      args:
        bytes: { random: "${n * 2}" }
        counts: { zeros: 256 }

    - kernel: scan
      grid: ${side / 2}
      block: 256
      args:
        width: ${side}
        values: { random: "${n / 2}", min: 0, max: 1000 }
        sums: { zeros: "${n / 2}" }

    - kernel: softmax
      threads: ${side * 128}
      args:
        rows: ${side * 4}
        width: ${side / 8}
        input: { random: "${n / 2}", min: -4, max: 4 }
        output: { zeros: "${n / 2}" }

    - kernel: nbody
      threads: ${n / 16}
      args:
        system_size: ${side / 32}
        bodies: { random: "${n / 16}" }
        accelerations: { zeros: "${n / 16}", atol: 1e-3 }

    - kernel: black_scholes
      threads: ${n / 4}
      args:
        rate: 0.02
        volatility: 0.3
        spots: { random: "${n / 4}", min: 5, max: 30 }
        strikes: { random: "${n / 4}", min: 1, max: 100 }
        years: { random: "${n / 4}", min: 0.25, max: 10 }
        calls: { zeros: "${n / 4}", atol: 1e-4 }
        puts: { zeros: "${n / 4}", atol: 1e-4 }

    - kernel: sha256
      threads: ${n / 64}
      args:
        blocks: 2
        messages: { random: "${n / 2}" }
        digests: { zeros: "${n / 64}" }

    - kernel: path_tracer
      threads: ["${side * 3 / 8}", "${side * 3 / 8}"]
      block: [16, 16]
      args:
        size: ${side * 3 / 8}
        paths: 2
        bounces: 4
        spheres:
          - [[0, -21, -4], 20, [0.7, 0.7, 0.6], Matte]
          - [[0, 0, -4], 1, [0.8, 0.3, 0.3], Matte]
          - [[-2.1, 0, -4.5], 1, [0.9, 0.9, 0.9], { Metal: { fuzz: 0.05 } }]
          - [[2.1, 0, -4.5], 1, [0.8, 0.6, 0.2], { Metal: { fuzz: 0.4 } }]
          - [[-0.9, -0.6, -2.6], 0.4, [0.2, 0.4, 0.8], Matte]
          - [[1, -0.6, -2.7], 0.4, [0.3, 0.8, 0.4], Matte]
          - [[0, 2.4, -5], 1, [1, 1, 0.9], Light]
          - [[-3, 2.5, -7], 1.5, [0.9, 0.9, 0.9], { Metal: { fuzz: 0 } }]
        # One rounding can send a ray past an edge.
        image: { zeros: "${n * 9 / 64}", atol: 1e-3, outliers: 0.002 }
