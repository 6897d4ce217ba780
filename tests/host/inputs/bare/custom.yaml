# Labels and an architecture of its own, and a stage that cargo oxide must not run.
version: 1
settings:
  arch: sm_89
  stage: ptx-llc
stages:
  front:  { use: frontend-mir, with: { source: custom.yaml } }
  middle: { use: ir-pliron, from: front }
  llvm:   { use: llvm-emit, from: middle }
  back:   { use: "${stage}", from: llvm, with: { ftz: false } }
  never:  { use: exec, from: back, with: { kind: text, command: ["false"] } }
