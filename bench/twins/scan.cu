extern "C" __global__ void scan(int width, const unsigned* __restrict__ values, size_t,
                                unsigned* __restrict__ sums, size_t) {
  constexpr int threads = 256;
  constexpr int warps = threads / 32;
  __shared__ unsigned warp_totals[warps];
  const int me = threadIdx.x;
  const int my_warp = me / 32;
  const int lane = me % 32;
  const int first = blockIdx.x * width;

  unsigned carry = 0;
  for (int start = 0; start < width; start += threads) {
    const int col = start + me;
    unsigned sum = col < width ? values[first + col] : 0;
    for (int distance = 1; distance < 32; distance *= 2) {
      const unsigned earlier = __shfl_up_sync(~0u, sum, distance);
      if (lane >= distance) sum += earlier;
    }
    if (lane == 31) warp_totals[my_warp] = sum;
    __syncthreads();
    sum += carry;
    for (int other = 0; other < warps; ++other) {
      const unsigned total = warp_totals[other];
      if (other < my_warp) sum += total;
      carry += total;
    }
    if (col < width) sums[first + col] = sum;
    __syncthreads();
  }
}
