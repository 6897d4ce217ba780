extern "C" __global__ void saxpy(float a, const float4* __restrict__ x, size_t, float4* __restrict__ y,
                                 size_t length) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= length) return;
  const float4 u = x[i];
  const float4 v = y[i];
  y[i] = make_float4(a * u.x + v.x, a * u.y + v.y, a * u.z + v.z, a * u.w + v.w);
}
