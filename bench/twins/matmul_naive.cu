extern "C" __global__ void matmul_naive(int m, int n, int k, const float* __restrict__ a, size_t,
                                        const float* __restrict__ b, size_t, float* __restrict__ c, size_t) {
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (row < m && col < n) {
    float dot = 0.0f;
    for (int i = 0; i < k; ++i) dot += a[row * k + i] * b[i * n + col];
    c[row * n + col] = dot;
  }
}
