extern "C" __global__ void nbody(unsigned size, const float4* __restrict__ bodies, size_t,
                                 float3* __restrict__ accelerations, size_t length) {
  constexpr float softening = 0.01f;
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= length) return;
  const float4 me = bodies[i];
  const float4* system = bodies + i / size * size;

  float3 sum = {0.0f, 0.0f, 0.0f};
  for (int j = 0; j < static_cast<int>(size); ++j) {
    const float4 other = system[j];
    const float dx = other.x - me.x;
    const float dy = other.y - me.y;
    const float dz = other.z - me.z;
    const float square = dx * dx + dy * dy + dz * dz + softening;
    const float pull = other.w / (square * sqrtf(square));
    sum = {sum.x + dx * pull, sum.y + dy * pull, sum.z + dz * pull};
  }
  accelerations[i] = sum;
}
