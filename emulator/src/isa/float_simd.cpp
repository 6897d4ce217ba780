#include "isa/float_simd.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include "isa/rounding.hpp"

namespace oxide::emulator {
namespace {

enum class Operation : std::uint8_t { add, sub, mul, fma };

#ifdef __x86_64__

constexpr unsigned lanes_per_vector = 4;

/// Each value is followed by a zero, on which all these operations give zero again.
[[gnu::target("avx2,fma")]] __m256 load(const Row& row, unsigned lane) {
  return _mm256_blend_ps(_mm256_loadu_ps(reinterpret_cast<const float*>(&row[lane])), _mm256_setzero_ps(),
                         0xaa);
}

template <Operation operation>
[[gnu::target("avx2,fma")]] __m256i compute(const Row& a, const Row& b, const Row& c, unsigned lane) {
  const __m256 x = load(a, lane);
  const __m256 y = load(b, lane);
  const __m256 result = operation == Operation::add   ? _mm256_add_ps(x, y)
                        : operation == Operation::sub ? _mm256_sub_ps(x, y)
                        : operation == Operation::mul ? _mm256_mul_ps(x, y)
                                                      : _mm256_fmadd_ps(x, y, load(c, lane));
  const __m256 nan = _mm256_castsi256_ps(_mm256_set1_epi32(static_cast<int>(f32_format.canonical_nan())));
  return _mm256_castps_si256(_mm256_blendv_ps(result, nan, _mm256_cmp_ps(result, result, _CMP_UNORD_Q)));
}

template <Operation operation>
[[gnu::target("avx2,fma")]] void run(const Instruction& instruction, Lanes& lanes) {
  Row& d = lanes.out(instruction.slots[0]);
  const Row& a = lanes.in(instruction.slots[1]);
  const Row& b = lanes.in(instruction.slots[2]);
  const Row& c = operation == Operation::fma ? lanes.in(instruction.slots[3]) : b;
  const LaneMask mask = lanes.mask;
  if (mask == ~LaneMask{0}) {
    for (unsigned lane = 0; lane < warp_size; lane += lanes_per_vector)
      _mm256_storeu_si256(reinterpret_cast<__m256i*>(&d[lane]), compute<operation>(a, b, c, lane));
    return;
  }
  for (unsigned lane = 0; lane < warp_size && (mask >> lane) != 0; lane += lanes_per_vector) {
    // The store looks at the top bit of each element.
    const __m256i active =
        _mm256_sllv_epi64(_mm256_set1_epi64x(mask >> lane), _mm256_setr_epi64x(63, 62, 61, 60));
    _mm256_maskstore_epi64(reinterpret_cast<long long*>(&d[lane]), active, compute<operation>(a, b, c, lane));
  }
}

template <Operation operation>
Handler if_supported() {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? run<operation> : nullptr;
}

#else

template <Operation operation>
Handler if_supported() {
  return nullptr;
}

#endif

}  // namespace

Handler simd_add_f32() {
  return if_supported<Operation::add>();
}
Handler simd_sub_f32() {
  return if_supported<Operation::sub>();
}
Handler simd_mul_f32() {
  return if_supported<Operation::mul>();
}
Handler simd_fma_f32() {
  return if_supported<Operation::fma>();
}

}  // namespace oxide::emulator
