extern "C" __global__ void reduce(const float4* __restrict__ values, size_t length, float* __restrict__ total,
                                  size_t) {
  const int n = length;
  float sum = 0.0f;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) {
    const float4 v = values[i];
    sum += (v.x + v.y) + (v.z + v.w);
  }
  for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_down_sync(~0u, sum, distance);
  if (threadIdx.x % 32 == 0) atomicAdd(total, sum);
}
