version: 1
stages:
  ptx:    { use: file, with: { path: kernel.ptx, kind: ptx } }
  counts: { use: ptx-opcodes, from: ptx }
  limits: { use: opcode-limits, from: counts, with: { most: { ld.local: 0, div: 1 } } }
