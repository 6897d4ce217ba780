# Checks the product on sizes that no tile divides, then times it on `size` cubed. It needs a Hopper GPU.
version: 1

settings:
  arch: sm_90a
  ptx_fallback: true # for a GPU or driver that the cubins do not fit
  m: 2200
  n: 1000
  k: 456
  size: 4096
  blocks: 132             # one for each multiprocessor
  shared: 212992          # size_of::<Shared>()

stages:
  mir:  { use: frontend-mir, with: { source: . } }
  ir:   { use: ir-pliron, from: mir }
  llvm: { use: llvm-emit, from: ir }
  llc:  { use: ptx-llc, from: llvm }
  nvvm: { use: ptx-nvvm, from: llvm }

  llc-cubin:  { use: ptx-assemble, from: llc }
  nvvm-cubin: { use: ptx-assemble, from: nvvm }

  check:
    use: runtime-launch
    from: { llc: llc-cubin, nvvm: nvvm-cubin }
    with:
      samples: 0
      buffers:
        a: { random: ["${m}", "${k}"] }
        b: { random: ["${n}", "${k}"] }
        c: { random: ["${m}", "${n}"] }
      launches:
        - { kernel: make_exact, threads: "${m * k}", args: { elements: a } }
        - { kernel: make_exact, threads: "${n * k}", args: { elements: b } }
        - kernel: matmul
          grid: 20          # few, so that each has several tiles
          block: 384
          shared_bytes: ${shared}
          args:
            a: { tensor_map: { buffer: a, type: bf16, box: [128, 64], swizzle: 128 } }
            b: { tensor_map: { buffer: b, type: bf16, box: [256, 64], swizzle: 128 } }
            c: { tensor_map: { buffer: c, type: bf16, box: [16, 64], swizzle: 128 } }
            m: ${m}
            n: ${n}
            k: ${k}
        - kernel: count_right
          threads: ${m * n}
          args: { a: a, b: b, c: c, n: "${n}", k: "${k}", right: { zeros: 1, expect: "${m * n}" } }

  time:
    use: runtime-launch
    from: { llc: llc-cubin, nvvm: nvvm-cubin }
    with:
      buffers:              # as `bf16`, from 1/128 to 1
        a: { random: ["${size}", "${size}"], min: 0x3c00, max: 0x3f80 }
        b: { random: ["${size}", "${size}"], min: 0x3c00, max: 0x3f80 }
        c: { zeros: ["${size}", "${size}"] }
      launches:
        - kernel: matmul
          grid: ${blocks}
          block: 384
          shared_bytes: ${shared}
          args:
            a: { tensor_map: { buffer: a, type: bf16, box: [128, 64], swizzle: 128 } }
            b: { tensor_map: { buffer: b, type: bf16, box: [256, 64], swizzle: 128 } }
            c: { tensor_map: { buffer: c, type: bf16, box: [16, 64], swizzle: 128 } }
            m: ${size}
            n: ${size}
            k: ${size}

  report: { use: compare, from: [check, time] }
