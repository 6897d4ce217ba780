extern "C" __global__ void stencil(int width, int height, const float* __restrict__ input, size_t,
                                   float* __restrict__ output, size_t) {
  constexpr float weights[3][3] = {{0.05f, 0.1f, 0.05f}, {0.1f, 0.4f, 0.1f}, {0.05f, 0.1f, 0.05f}};
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  const int col = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= height || col >= width) return;
  if (row == 0 || col == 0 || row == height - 1 || col == width - 1) {
    output[row * width + col] = input[row * width + col];
    return;
  }
  float sum = 0.0f;
  for (int dy = 0; dy < 3; ++dy) {
    for (int dx = 0; dx < 3; ++dx) sum += weights[dy][dx] * input[(row + dy - 1) * width + col + dx - 1];
  }
  output[row * width + col] = sum;
}
