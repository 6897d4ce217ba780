static __device__ float normal_cdf(float d) {
  const float t = 1.0f / (1.0f + 0.2316419f * fabsf(d));
  const float polynomial =
      ((((1.3302745f * t - 1.8212559f) * t + 1.7814779f) * t - 0.35656378f) * t + 0.31938153f) * t;
  const float tail = 0.3989423f * expf(-0.5f * d * d) * polynomial;
  return d > 0.0f ? 1.0f - tail : tail;
}

extern "C" __global__ void black_scholes(float rate, float volatility, const float* __restrict__ spots,
                                         size_t, const float* __restrict__ strikes, size_t,
                                         const float* __restrict__ years, size_t, float* __restrict__ calls,
                                         size_t length, float* __restrict__ puts, size_t) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= length) return;
  const float spot = spots[i];
  const float strike = strikes[i];
  const float time = years[i];
  const float spread = volatility * sqrtf(time);
  const float d1 = (logf(spot / strike) + (rate + 0.5f * volatility * volatility) * time) / spread;
  const float n1 = normal_cdf(d1);
  const float n2 = normal_cdf(d1 - spread);
  const float discounted = strike * expf(-rate * time);
  calls[i] = spot * n1 - discounted * n2;
  puts[i] = discounted * (1.0f - n2) - spot * (1.0f - n1);
}
