#include "machine/instructions/accesses.hpp"

namespace oxide::emulator {
namespace {

void fence(const Instruction& /*instruction*/, Lanes& lanes) {
  lanes.warp->fence(lanes.mask);
}

}  // namespace

Space take_space(Builder& builder) {
  if (builder.take("global")) return Space::global;
  if (builder.take_one_of({"shared", "shared::cta"})) return Space::shared;
  if (builder.take("shared::cluster")) return Space::cluster;
  if (builder.take("local")) return Space::local;
  if (builder.take_one_of({"param", "param::entry", "param::func"})) return Space::param;
  return builder.take("const") ? Space::constant : Space::generic;
}

// Every scope gets the widest.
Ordering take_ordering(Builder& builder, Ordering otherwise) {
  builder.take_one_of({"cta", "cluster", "gpu", "sys"});
  if (builder.take("weak")) return {};
  if (builder.take_one_of({"relaxed", "volatile"})) return {true, false, false};
  if (builder.take("acquire")) return {true, true, false};
  if (builder.take("release")) return {true, false, true};
  if (builder.take("acq_rel")) return {true, true, true};
  return otherwise;
}

unsigned take_vector_size(Builder& builder) {
  const auto size = builder.take_one_of({"v2", "v4", "v8"});
  return size ? 2U << *size : 1;
}

std::span<const ptx::Operand> take_cache_hints(Builder& builder, std::size_t count) {
  builder.take_one_of(
      {"L1::evict_normal", "L1::evict_unchanged", "L1::evict_first", "L1::evict_last", "L1::no_allocate"});
  builder.take_one_of({"L2::evict_normal", "L2::evict_first", "L2::evict_last"});
  builder.take_one_of({"L2::64B", "L2::128B", "L2::256B"});
  return builder.operands(count + (builder.take("L2::cache_hint") ? 1 : 0)).first(count);
}

void emit_fence(Builder& builder) {
  builder.emit(fence, {});
}

}  // namespace oxide::emulator
