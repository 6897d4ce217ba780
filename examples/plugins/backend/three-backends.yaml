# The shipped A/B run, with a third contestant.
version: 1
extends: ../../../configs/release-sm90.yaml

stages:
  prepared:   { use: llvm-prepare, from: llvm }
  lean-raw:   { use: ptx-lean, from: prepared }
  lean:       { use: ptx-finish, from: lean-raw }
  lean-cubin: { use: ptx-assemble, from: lean }

  vecadd:    { from: &all { llc: llc-cubin, nvvm: nvvm-cubin, lean: lean-cubin } }
  matmul:    { from: *all }
  reduce:    { from: *all }
  summarize: { from: *all }
