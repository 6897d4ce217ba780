// Clang's CUDA wrapper includes this header of cuRAND, which the pinned toolkit leaves out.
