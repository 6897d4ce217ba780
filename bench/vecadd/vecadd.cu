// The CUDA C++ twin of examples/kernels/src/vecadd.rs. A Rust slice arrives as a pointer, then a length.

#include <cstddef>

extern "C" __global__ void vecadd(const float* __restrict__ a, size_t /*a_length*/,
                                  const float* __restrict__ b, size_t /*b_length*/, float* __restrict__ c,
                                  size_t c_length) {
  const size_t i = static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < c_length) {
    c[i] = a[i] + b[i];
  }
}
