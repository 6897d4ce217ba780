# PTX from a file stands in for a backend's, so this needs no compiler and no GPU.
version: 1
stages:
  ptx:   { use: file, with: { path: kernel.ptx, kind: ptx } }
  count: { use: "@NAME@", from: ptx, with: { word: ld.param } }
