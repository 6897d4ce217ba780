extern "C" __global__ void matmul_tiled(int m, int n, int k, const float* __restrict__ a, size_t,
                                        const float* __restrict__ b, size_t, float* __restrict__ c, size_t) {
  constexpr int tile = 16;
  __shared__ float a_tile[tile][tile];
  __shared__ float b_tile[tile][tile];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int row = blockIdx.y * tile + y;
  const int col = blockIdx.x * tile + x;

  float dot = 0.0f;
  for (int start = 0; start < k; start += tile) {
    const float from_a = row < m && start + x < k ? a[row * k + start + x] : 0.0f;
    const float from_b = start + y < k && col < n ? b[(start + y) * n + col] : 0.0f;
    a_tile[y][x] = from_a;
    b_tile[y][x] = from_b;
    __syncthreads();
    for (int i = 0; i < tile; ++i) dot += a_tile[y][i] * b_tile[i][x];
    __syncthreads();
  }
  if (row < m && col < n) c[row * n + col] = dot;
}
