# What `oxide-pipeline compile` runs. The command sets mir.source, and writes out what the last stage makes.
version: 1
settings:
  backend: llc
stages:
  mir:  { use: frontend-mir }
  ir:   { use: ir-pliron, from: mir }
  llvm: { use: llvm-emit, from: ir }
  ptx:  { use: "ptx-${backend}", from: llvm }
