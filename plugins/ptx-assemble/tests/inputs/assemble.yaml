version: 1
settings: { sass: false }
stages:
  in:    { use: file, with: { kind: ptx } }
  cubin: { use: ptx-assemble, from: in }
