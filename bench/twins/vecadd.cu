extern "C" __global__ void vecadd(const float* __restrict__ a, size_t, const float* __restrict__ b, size_t,
                                  float* __restrict__ c, size_t length) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < length) c[i] = a[i] + b[i];
}
