extern "C" __global__ void histogram(const unsigned char* __restrict__ bytes, size_t length,
                                     unsigned* __restrict__ counts, size_t) {
  __shared__ unsigned bins[256];
  const int n = length;
  bins[threadIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&bins[bytes[i]], 1);
  __syncthreads();
  atomicAdd(&counts[threadIdx.x], bins[threadIdx.x]);
}
