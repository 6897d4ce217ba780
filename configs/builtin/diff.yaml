# What `oxide-pipeline diff` runs. The command sets the options from its operands and flags.
version: 1
stages:
  diff: { use: diff-reports }
