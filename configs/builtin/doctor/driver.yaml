# Needs no compiler, so it tries the device where there is none, as in a pack.
version: 1
stages:
  ptx: { use: file, with: { path: driver.ptx, kind: ptx } }
  launch:
    use: runtime-launch
    from: { kernel: ptx }
    with:
      kernel: squares
      grid: 1
      block: 4
      samples: 0
      args:
        out: { expect: [1, 4, 9, 16] }
