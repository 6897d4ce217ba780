# What `oxide-pipeline compile --winners` runs: compile.yaml, and a last stage. The command sets pick.winners.
version: 1
settings:
  backend: llc
stages:
  mir:  { use: frontend-mir }
  ir:   { use: ir-pliron, from: mir }
  llvm: { use: llvm-emit, from: ir }
  ptx:  { use: "ptx-${backend}", from: llvm, with: { copy_to: null } }    # only the final module is copied
  pick: { use: ptx-pick, from: ptx }
