#include <cmath>

extern "C" __global__ void softmax(int rows, int width, const float* __restrict__ input, size_t,
                                   float* __restrict__ output, size_t) {
  const unsigned me = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = me / 32;
  const int lane = me % 32;
  if (row >= rows) return;
  input += row * width;

  float max = -INFINITY;
  for (int i = lane; i < width; i += 32) max = fmaxf(max, input[i]);
  for (int distance = 16; distance > 0; distance /= 2) max = fmaxf(max, __shfl_xor_sync(~0u, max, distance));
  float sum = 0.0f;
  for (int i = lane; i < width; i += 32) sum += expf(input[i] - max);
  for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_xor_sync(~0u, sum, distance);
  const float scale = 1.0f / sum;
  for (int i = lane; i < width; i += 32) output[row * width + i] = expf(input[i] - max) * scale;
}
