// Kernels whose threads compute alone.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "common.cuh"

KERNEL saxpy(int n, float a, const float* __restrict__ x, float* __restrict__ y) {
  for (int i = thread_index(); i < n; i += thread_count()) y[i] = a * x[i] + y[i];
}

KERNEL rotate_vectors(const float4* in, float4* out, const uchar4* pixels, short2* sums) {
  const unsigned i = thread_index();
  const float4 v = __ldg(in + i);
  out[i] = make_float4(v.y, v.z, v.w, -v.x);
  const uchar4 p = pixels[i];
  sums[i] = make_short2(p.x + p.y, static_cast<signed char>(p.z) - p.w);
}

KERNEL divide(const int64_t* as, const int64_t* bs, uint64_t* out) {
  const int64_t a = as[thread_index()], b = bs[thread_index()];
  const uint64_t ua = a, ub = b;
  const unsigned __int128 wide = static_cast<unsigned __int128>(ua) * ua + ub;
  store_rows(out, a / b, a % b, ua / ub, ua % ub, a / 1000003, __mul64hi(a, b), uint64_t(wide >> 64),
             uint64_t(wide / ub));
}

KERNEL bits(const unsigned* as, const unsigned* bs, unsigned* out) {
  const unsigned a = as[thread_index()], b = bs[thread_index()];
  store_rows(out, __popc(a), __clz(a), __ffs(a), __brev(a), __funnelshift_l(a, b, b),
             __byte_perm(a, b, 0x1472), (a >> 7) & 0x1ff, __umulhi(a, b), min(int(a), int(b)));
}

KERNEL packed(const unsigned* as, const unsigned* bs, unsigned* out) {
  const unsigned a = as[thread_index()], b = bs[thread_index()];
  store_rows(out, __vaddus4(a, b), __vsubss2(a, b), __vavgs4(a, b), __vmaxs2(a, b), __vsetltu4(a, b),
             __vsadu4(a, b));
}

// Clang's plain `sqrt` of a float is the approximate one.
__device__ float root(float x) {
  return __fsqrt_rn(x);
}
__device__ double root(double x) {
  return sqrt(x);
}

template <class T>
__device__ void evaluate(const T* xs, const T* ys, T* out) {
  const T x = xs[thread_index()], y = ys[thread_index()];
  // The large argument takes the slow path of the reduction.
  store_rows(out, sin(x), cos(x * T(1 << 30)), tan(x), exp(x), log(y), pow(y, x), atan2(x, y), tanh(x),
             cbrt(x), erf(x), root(y), x / y, fmod(x, y), floor(x), rint(x));
}

KERNEL math_float(const float* xs, const float* ys, float* out) {
  evaluate(xs, ys, out);
}
KERNEL math_double(const double* xs, const double* ys, double* out) {
  evaluate(xs, ys, out);
}

KERNEL halves(const float* xs, const float* ys, float* out) {
  const float x = xs[thread_index()], y = ys[thread_index()];
  const __half a = __float2half(x), b = __float2half(y);
  const __half2 pair = __hmul2(__floats2half2_rn(x, y), __half2half2(b));
  store_rows(out, float(a), float(a + b), float(__hfma(a, b, a)), float(__hmax(a, b)), float(a < b),
             __low2float(pair), __high2float(pair));
}

KERNEL bfloats(const float* xs, const float* ys, float* out) {
  const float x = xs[thread_index()], y = ys[thread_index()];
  const __nv_bfloat16 a = __float2bfloat16(x), b = __float2bfloat16(y);
  const __nv_bfloat162 pair = __hmul2(__floats2bfloat162_rn(x, y), __bfloat162bfloat162(b));
  store_rows(out, float(a), float(a + b), float(__hfma(a, b, a)), float(__hmax(a, b)), float(a < b),
             __low2float(pair), __high2float(pair));
}
