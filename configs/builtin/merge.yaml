# What `oxide-pipeline merge` runs. The command sets merge.reports, and copies the outputs to its folder.
version: 1
stages:
  merge: { use: merge-reports }
