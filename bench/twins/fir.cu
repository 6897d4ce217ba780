extern "C" __global__ void fir(const float* __restrict__ signal, size_t, const float* __restrict__ taps,
                               size_t tap_count, float* __restrict__ output, size_t length) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= length) return;
  float sum = 0.0f;
  for (int j = 0; j < static_cast<int>(tap_count); ++j) sum += taps[j] * signal[i + j];
  output[i] = sum;
}
