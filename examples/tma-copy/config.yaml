# A matrix of 75 rows and 44 columns, which is no whole number of tiles. The launch needs a GPU.
version: 1

settings:
  arch: sm_90
  ptx_fallback: true # for a GPU or driver that the cubins do not fit

stages:
  mir:  { use: frontend-mir, with: { source: . } }
  ir:   { use: ir-pliron, from: mir }
  llvm: { use: llvm-emit, from: ir }
  llc:  { use: ptx-llc, from: llvm }
  nvvm: { use: ptx-nvvm, from: llvm }

  llc-cubin:  { use: ptx-assemble, from: llc }
  nvvm-cubin: { use: ptx-assemble, from: nvvm }

  copy:
    use: runtime-launch
    from: { llc: llc-cubin, nvvm: nvvm-cubin }
    with:
      kernel: copy_tiles
      grid: [2, 5]
      block: 1
      buffers:
        original: { file: ../data/tma_copy-matrix.npy }
        duplicate: { expect: ../data/tma_copy-matrix.npy, rtol: 0 }
      args:
        source: { tensor_map: { buffer: original, type: f32, box: [16, 32] } }
        target: { tensor_map: { buffer: duplicate, type: f32, box: [16, 32] } }

  report: { use: compare, from: copy }
