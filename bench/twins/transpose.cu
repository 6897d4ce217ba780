extern "C" __global__ void transpose(int rows, int cols, const float* __restrict__ input, size_t,
                                     float* __restrict__ output, size_t) {
  constexpr int tile = 64;
  constexpr int block_rows = 8;
  __shared__ float staged[tile][tile + 1];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int left = blockIdx.x * tile;
  const int top = blockIdx.y * tile;

  for (int j = 0; j < tile; j += block_rows) staged[y + j][x] = input[(top + y + j) * cols + left + x];
  __syncthreads();
  for (int j = 0; j < tile; j += block_rows) output[(left + y + j) * rows + top + x] = staged[x][y + j];
}
