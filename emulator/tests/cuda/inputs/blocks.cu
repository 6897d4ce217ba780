// Kernels whose threads work together.
#include "common.cuh"

constexpr int tile = 16;

KERNEL __launch_bounds__(tile* tile) matmul(const float* a, const float* b, float* c, int m, int n, int k) {
  __shared__ float a_tile[tile][tile], b_tile[tile][tile];
  const int x = threadIdx.x, y = threadIdx.y;
  const int row = blockIdx.y * tile + y, column = blockIdx.x * tile + x;
  float sum = 0;
  for (int start = 0; start < k; start += tile) {
    a_tile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
    b_tile[y][x] = column < n && start + y < k ? b[(start + y) * n + column] : 0;
    __syncthreads();
    for (int i = 0; i < tile; ++i) sum += a_tile[y][i] * b_tile[i][x];
    __syncthreads();
  }
  if (row < m && column < n) c[row * n + column] = sum;
}

template <class T>
__device__ T warp_sum(T value) {
  for (int distance = 16; distance > 0; distance /= 2) value += __shfl_down_sync(all_lanes, value, distance);
  return value;
}

KERNEL reduce(const int* values, int n, unsigned long long* total, double* real_total, int* greatest) {
  __shared__ long long partial[32];
  long long sum = 0;
  for (int i = thread_index(); i < n; i += thread_count()) {
    sum += values[i];
    atomicMax(greatest, values[i]);
  }
  sum = warp_sum(sum);
  if (threadIdx.x % warpSize == 0) partial[threadIdx.x / warpSize] = sum;
  __syncthreads();
  if (threadIdx.x >= warpSize) return;
  sum = warp_sum(threadIdx.x < blockDim.x / warpSize ? partial[threadIdx.x] : 0);
  if (threadIdx.x != 0) return;
  atomicAdd(total, sum);
  atomicAdd(real_total, sum);
}

KERNEL histogram(const unsigned char* bytes, int n, unsigned* bins) {
  __shared__ unsigned counts[256];
  for (int i = threadIdx.x; i < 256; i += blockDim.x) counts[i] = 0;
  __syncthreads();
  for (int i = thread_index(); i < n; i += thread_count()) atomicAdd(&counts[bytes[i]], 1);
  __syncthreads();
  for (int i = threadIdx.x; i < 256; i += blockDim.x) atomicAdd(&bins[i], counts[i]);
}

// Each block's running sums, with one int of dynamic shared memory for each warp.
KERNEL scan(int* values) {
  extern __shared__ int warp_totals[];
  const int lane = threadIdx.x % warpSize, warp = threadIdx.x / warpSize;
  int sum = values[thread_index()];
  for (int distance = 1; distance < warpSize; distance *= 2) {
    const int below = __shfl_up_sync(all_lanes, sum, distance);
    if (lane >= distance) sum += below;
  }
  if (lane == warpSize - 1) warp_totals[warp] = sum;
  __syncthreads();
  for (int i = 0; i < warp; ++i) sum += warp_totals[i];
  values[thread_index()] = sum;
}

KERNEL bitonic_sort(double* values) {
  extern __shared__ double keys[];
  const unsigned i = threadIdx.x;
  keys[i] = values[thread_index()];
  __syncthreads();
  for (unsigned size = 2; size <= blockDim.x; size *= 2) {
    for (unsigned step = size / 2; step > 0; step /= 2) {
      const unsigned other = i ^ step;
      if (other > i && (keys[i] > keys[other]) == !(i & size)) {
        const double key = keys[i];
        keys[i] = keys[other];
        keys[other] = key;
      }
      __syncthreads();
    }
  }
  values[thread_index()] = keys[i];
}

KERNEL votes(const unsigned* values, unsigned* out) {
  const unsigned value = values[thread_index()];
  const unsigned odd = __ballot_sync(all_lanes, value & 1);
  const unsigned side = value & 1 ? __reduce_add_sync(odd, value) : __reduce_max_sync(~odd, value);
  store_rows(out, odd, side, __match_any_sync(all_lanes, value), __any_sync(all_lanes, value == 3),
             __syncthreads_count(value > 9));
}

// The holder of the lock must get to run while the rest of its warp spins.
KERNEL spin_lock(int* lock, volatile unsigned* count, unsigned* order) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  __threadfence();
  const unsigned turn = *count;
  order[turn] = thread_index();
  *count = turn + 1;
  __threadfence();
  atomicExch(lock, 0);
}
