"""Random kernels that loop over slices, each launched with many arguments. See docs/random-programs.md."""
