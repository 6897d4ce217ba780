version: 1
stages:
  in:    { use: file, with: { kind: ptx } }
  cubin: { use: ptx-assemble, from: in }
