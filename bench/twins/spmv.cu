extern "C" __global__ void spmv(const int* __restrict__ starts, size_t, const int* __restrict__ columns,
                                size_t, const float* __restrict__ values, size_t, const float* __restrict__ x,
                                size_t, float* __restrict__ y, size_t rows) {
  const unsigned me = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = me / 32;
  const int lane = me % 32;
  if (row >= rows) return;
  float sum = 0.0f;
  for (int j = starts[row] + lane; j < starts[row + 1]; j += 32) sum += values[j] * x[columns[j]];
  for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_down_sync(~0u, sum, distance);
  if (lane == 0) y[row] = sum;
}
