// What Clang emits beyond emulator/tests/cuda: its own types and builtins, and the rest of the collectives.
#include <cuda_fp16.h>

#include "common.cuh"

using u64 = unsigned long long;

KERNEL shuffles(const double* values, double* out) {
  const double value = values[thread_index()];
  const float narrow = value;
  const long long whole = value * (1LL << 40);
  store_rows(out, __shfl_sync(all_lanes, value, threadIdx.x * 7), __shfl_up_sync(all_lanes, narrow, 3, 8),
             __shfl_down_sync(all_lanes, narrow, 5, 16), __shfl_xor_sync(all_lanes, whole, 9));
}

KERNEL collectives(const int* values, unsigned* out) {
  const int value = values[thread_index()];
  int agree = 0;
  const unsigned matched = __match_all_sync(all_lanes, u64(value) << 32, &agree);
  store_rows(out, matched, agree, __match_any_sync(all_lanes, u64(value) << 32),
             __all_sync(all_lanes, value < 5), __uni_sync(all_lanes, value < 0),
             __reduce_min_sync(all_lanes, value), __reduce_min_sync(all_lanes, unsigned(value)),
             __reduce_and_sync(all_lanes, value), __reduce_or_sync(all_lanes, value),
             __reduce_xor_sync(all_lanes, value), __syncthreads_and(value != 4), __syncthreads_or(value == 5),
             __nvvm_read_ptx_sreg_laneid(), __nvvm_read_ptx_sreg_lanemask_lt());
}

// Copying the barrier into both arms of the branch would split the block.
KERNEL barrier_between_branches(int* values, int rounds) {
  __shared__ int slots[128];
  const unsigned i = threadIdx.x;
  int value = values[thread_index()];
  for (int round = 0; round < rounds; ++round) {
    const bool writes = (i + round) % 2 == 0;
    if (writes) slots[i] = value;
    __syncthreads();
    if (!writes) value += slots[(i + 33) % 128];
    __syncthreads();
  }
  values[thread_index()] = value;
}

// Each pair of warps has a barrier of its own.
KERNEL named_barriers(int* values) {
  __shared__ int slots[128];
  slots[threadIdx.x] = values[thread_index()];
  __nvvm_barrier_sync_cnt(1 + threadIdx.x / 64, 64);
  const int other = slots[threadIdx.x ^ 32];
  __nvvm_barrier_sync_cnt(1 + threadIdx.x / 64, 64);
  slots[threadIdx.x] = other;
  __syncwarp();
  values[thread_index()] = slots[threadIdx.x ^ 1];
}

#define SHARED(pointer) ((__attribute__((address_space(3))) long*)(pointer))
#define GLOBAL(pointer) ((const __attribute__((address_space(1))) long*)(pointer))

KERNEL staged_copy(const long* in, long* out) {
  __shared__ long staged[64], arrived;
  if (threadIdx.x == 0) __nvvm_mbarrier_init_shared(SHARED(&arrived), blockDim.x);
  __syncthreads();
  __nvvm_cp_async_ca_shared_global_8(SHARED(&staged[threadIdx.x]), GLOBAL(&in[thread_index()]));
  __nvvm_cp_async_commit_group();
  __nvvm_cp_async_wait_group(0);
  const long phase = __nvvm_mbarrier_arrive_shared(SHARED(&arrived));
  while (!__nvvm_mbarrier_test_wait_shared(SHARED(&arrived), phase)) __nanosleep(20);
  out[thread_index()] = staged[63 - threadIdx.x] + __isShared(staged) + 2 * __isGlobal(staged);
}

template <class T>
__device__ void raise_by_exchange(T* place, T value, T (*exchange)(T*, T, T)) {
  for (T seen = 0, old; value > seen && (old = exchange(place, seen, value)) != seen;) seen = old;
}

KERNEL atomics(const int* values, int* words, u64* longs, float* real, __half* halves) {
  const int value = values[thread_index()];
  unsigned* naturals = reinterpret_cast<unsigned*>(words);
  atomicSub(&words[0], value);
  atomicMin_system(&words[1], value);
  atomicMax(&naturals[2], unsigned(value));
  atomicInc(&naturals[3], 99);
  atomicDec_system(&naturals[4], 99);
  atomicXor_system(&words[5], value);
  atomicAdd_block(&words[8 + blockIdx.x], value);
  atomicAdd(&words[6], atomicExch_system(&words[7], value));
  raise_by_exchange<u64>(&longs[0], u64(value) << 20, atomicCAS_system);
  atomicOr(&longs[1], 1ULL << (value & 63));
  __atomic_fetch_add(reinterpret_cast<unsigned char*>(&longs[2]) + thread_index() % 8, 3, __ATOMIC_ACQ_REL);
  atomicAdd_system(real, float(value));
  atomicAdd(&halves[thread_index() % 2], __half(1));
}

// The block that finishes last adds up the sums of all.
KERNEL last_block(const int* values, int* sums, unsigned* finished, int* total) {
  __shared__ int sum;
  if (threadIdx.x == 0) sum = 0;
  __syncthreads();
  atomicAdd_block(&sum, values[thread_index()]);
  __threadfence_block();
  __syncthreads();
  if (threadIdx.x != 0) return;
  __atomic_store_n(&sums[blockIdx.x], sum, __ATOMIC_RELAXED);
  __threadfence_system();
  if (__scoped_atomic_fetch_add(finished, 1, __ATOMIC_RELAXED, __MEMORY_SCOPE_SYSTEM) != gridDim.x - 1)
    return;
  __atomic_thread_fence(__ATOMIC_ACQUIRE);
  for (unsigned i = 0; i < gridDim.x; ++i) *total += __atomic_load_n(&sums[i], __ATOMIC_ACQUIRE);
}

struct alignas(16) Table {
  int entries[64];
};

__device__ __noinline__ int look_up(const Table& table, int i) {
  return table.entries[i % 64];
}

extern "C" __device__ __noinline__ int tripled(int x) {
  return 3 * x;
}
extern "C" __device__ int thrice(int x) __attribute__((alias("tripled")));
__attribute__((used)) static __device__ int never_named = 5;

KERNEL __launch_bounds__(128, 2, 4)
    parameters(const __grid_constant__ Table table, bool negate, short bias, const int* indices, int* out) {
  const int entry = look_up(table, __ldg(&indices[thread_index()]));
  out[thread_index()] = thrice(negate ? -entry : entry) + bias;
}

template <class T, int count>
using Vector = T __attribute__((ext_vector_type(count)));

__device__ __noinline__ Vector<short, 8> interleave(Vector<short, 4> a, Vector<short, 4> b) {
  return __builtin_shufflevector(a, b, 0, 4, 1, 5, 2, 6, 3, 7);
}

KERNEL vectors(const Vector<short, 4>* as, const Vector<short, 4>* bs, int* out) {
  const auto a = as[thread_index()], b = bs[thread_index()];
  const auto both = __builtin_convertvector(interleave(a, b), Vector<int, 8>);
  const auto reals = __builtin_convertvector(a, Vector<float, 4>) * 0.25f;
  const auto below = __builtin_convertvector(interleave(a, b) < interleave(b, a), Vector<bool, 8>);
  store_rows(out, __builtin_reduce_add(both), __builtin_reduce_max(both), both[thread_index() % 8],
             __builtin_reduce_xor(__builtin_elementwise_add_sat(a, b)), __builtin_reduce_min(a > b ? a : b),
             __builtin_reduce_max(__builtin_elementwise_floor(reals)),
             __builtin_bit_cast(unsigned char, below));
}

template <class T>
__device__ __noinline__ T larger(T a, T b) {
  return a > b ? a : b;
}

template <class T>
__device__ void evaluate(const double* xs, const double* ys, float* out) {
  static const T weights[] = {T(0.5), T(-3), T(100)};
  const T a = xs[thread_index()], b = float(ys[thread_index()]);
  const Vector<T, 2> pair = Vector<T, 2>{a, b} * b;
  store_rows(out, a, T(a + b), T(a / b), T(-a), __builtin_elementwise_fma(a, b, a), larger(a, b),
             __builtin_elementwise_abs(a), int(a), T(int(thread_index()) * -37),
             T(a * weights[thread_index() % 3]), pair.x, pair.y);
}

KERNEL native_halves(const double* xs, const double* ys, float* out) {
  evaluate<_Float16>(xs, ys, out);
}
KERNEL native_bfloats(const double* xs, const double* ys, float* out) {
  evaluate<__bf16>(xs, ys, out);
}

KERNEL directed_rounding(const float* xs, const float* ys, float* out) {
  const float x = xs[thread_index()], y = ys[thread_index()];
  store_rows(out, __fmul_rd(x, y), __fmul_ru(x, y), __double2float_rz(double(x) * y), __float2int_rd(x),
             __float2int_ru(x), __saturatef(x), __int_as_float(__double2hiint(x)));
}

KERNEL float_builtins(const double* xs, double* out) {
  const double x = xs[thread_index()];
  store_rows(out, __builtin_lround(8 * x), __builtin_lrintf(8 * x), __builtin_asin(x), __builtin_acos(x),
             __builtin_atan(x), __builtin_atan2(x, -2), __builtin_sinh(x), __builtin_cosh(x),
             __builtin_tanh(x));
}
