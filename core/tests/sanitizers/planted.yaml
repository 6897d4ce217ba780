version: 1
stages:
  planted: { use: planted }
