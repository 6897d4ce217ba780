version: 1
extends: llc.yaml
stages:
  ptx: { use: ptx-nvvm }
