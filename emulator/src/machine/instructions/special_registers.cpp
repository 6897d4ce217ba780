// %tid and its kind.
#include <algorithm>

#include "machine/instructions/families.hpp"

namespace oxide::emulator {
namespace {

constexpr std::uint32_t multiprocessors = 16;  // As the Driver API reports.
constexpr std::uint32_t warps_per_multiprocessor = 64;

struct Thread {
  const Warp& warp;
  const Block& block;
  const Grid& grid;
  unsigned lane;
};

struct VectorRegister {
  std::string_view name;
  Extent (*read)(const Thread&);
};

constexpr auto vector_registers = std::to_array<VectorRegister>({
    {"%tid",
     [](const Thread& t) { return position_in(t.grid.launch.block, t.warp.thread_in_block(t.lane)); }},
    {"%ntid", [](const Thread& t) { return t.grid.launch.block; }},
    {"%ctaid", [](const Thread& t) { return t.block.position; }},
    {"%nctaid", [](const Thread& t) { return t.grid.launch.grid; }},
    {"%clusterid", [](const Thread& t) { return t.block.cluster.position; }},
    {"%nclusterid", [](const Thread& t) { return t.grid.clusters; }},
    {"%cluster_ctaid", [](const Thread& t) { return position_in(t.grid.cluster_size, t.block.rank); }},
    {"%cluster_nctaid", [](const Thread& t) { return t.grid.cluster_size; }},
});

using Word = std::uint64_t;

Word nanoseconds() {
  return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

Word multiprocessor_of(const Thread& t) {
  const auto [x, y, z] = t.block.position;
  return (x + t.grid.launch.grid[0] * (y + Word{t.grid.launch.grid[1]} * z)) % multiprocessors;
}

// An H100 hands out shared memory in units of 128 bytes.
Word total_shared_bytes(const Thread& t) {
  return align_up(t.grid.shared_bytes, 128);
}

struct ScalarRegister {
  std::string_view name;
  Word (*read)(const Thread&);
};

constexpr auto scalar_registers = std::to_array<ScalarRegister>({
    {"%laneid", [](const Thread& t) -> Word { return t.lane; }},
    {"%warpid", [](const Thread& t) -> Word { return t.warp.index; }},
    {"%nwarpid", [](const Thread&) -> Word { return warps_per_multiprocessor; }},
    {"%smid", multiprocessor_of},
    {"%nsmid", [](const Thread&) -> Word { return multiprocessors; }},
    {"%gridid", [](const Thread& t) { return t.grid.id; }},
    {"%is_explicit_cluster",
     [](const Thread& t) -> Word { return t.grid.launch.cluster || t.grid.kernel.required_cluster; }},
    {"%cluster_ctarank", [](const Thread& t) -> Word { return t.block.rank; }},
    {"%cluster_nctarank", [](const Thread& t) { return volume(t.grid.cluster_size); }},
    {"%lanemask_eq", [](const Thread& t) -> Word { return 1U << t.lane; }},
    {"%lanemask_le", [](const Thread& t) -> Word { return (2U << t.lane) - 1; }},
    {"%lanemask_lt", [](const Thread& t) -> Word { return (1U << t.lane) - 1; }},
    {"%lanemask_ge", [](const Thread& t) -> Word { return all_lanes << t.lane; }},
    {"%lanemask_gt", [](const Thread& t) -> Word { return all_lanes << t.lane << 1; }},
    {"%clock", [](const Thread& t) { return t.warp.clock() & UINT32_MAX; }},
    {"%clock_hi", [](const Thread& t) { return t.warp.clock() >> 32; }},
    {"%clock64", [](const Thread& t) { return t.warp.clock(); }},
    {"%globaltimer", [](const Thread&) { return nanoseconds(); }},
    {"%globaltimer_lo", [](const Thread&) { return nanoseconds() & UINT32_MAX; }},
    {"%globaltimer_hi", [](const Thread&) { return nanoseconds() >> 32; }},
    {"%dynamic_smem_size", [](const Thread& t) -> Word { return t.grid.launch.dynamic_shared_bytes; }},
    {"%total_smem_size", total_shared_bytes},
    {"%aggr_smem_size", total_shared_bytes},
    // Where cooperative groups look for the grid's barrier.
    {"%envreg1", [](const Thread& t) { return t.grid.workspace >> 32; }},
    {"%envreg2", [](const Thread& t) { return t.grid.workspace & UINT32_MAX; }},
    {"WARP_SZ", [](const Thread&) -> Word { return warp_size; }},
});

// There are no counters, graphs or reserved shared memory.
bool is_always_zero(const std::string& name) {
  for (unsigned index = 0; index < 32; ++index) {
    const std::string number = std::to_string(index);
    if (name == "%envreg" + number) return true;
    if (index < 8 && (name == "%pm" + number || name == "%pm" + number + "_64")) return true;
  }
  return name == "%current_graph_exec" || name.starts_with("%reserved_smem_offset_");
}

Thread thread_of(const Lanes& lanes, unsigned lane) {
  return {*lanes.warp, lanes.warp->block, lanes.warp->block.grid, lane};
}

void read_scalar(const Instruction& instruction, Lanes& lanes) {
  set_result(instruction, lanes,
             [&](unsigned lane) { return scalar_registers[instruction.mode].read(thread_of(lanes, lane)); });
}

void read_component(const Instruction& instruction, Lanes& lanes) {
  const auto read = vector_registers[instruction.mode / 3].read;
  set_result(instruction, lanes,
             [&](unsigned lane) { return read(thread_of(lanes, lane))[instruction.mode % 3]; });
}

}  // namespace

std::optional<Slot> read_special_register(Builder& builder, const std::string& name) {
  const Slot slot = builder.temporary();
  const std::string_view stem = std::string_view(name).substr(0, name.find('.'));
  const auto vector = std::ranges::find(vector_registers, stem, &VectorRegister::name);
  const auto scalar = std::ranges::find(scalar_registers, name, &ScalarRegister::name);
  if (vector != vector_registers.end()) {
    const std::size_t axis = name.size() == stem.size() + 2 ? std::string_view("xyzw").find(name.back()) : 4;
    if (axis > 3) Decoder::unknown("`" + name + "` is not a scalar register");
    if (axis == 3)
      builder.emit_copy(slot, builder.constant(0));
    else
      builder.emit(read_component, {slot}, (vector - vector_registers.begin()) * 3 + axis);
  } else if (scalar != scalar_registers.end()) {
    builder.emit(read_scalar, {slot}, scalar - scalar_registers.begin());
  } else if (is_always_zero(name)) {
    builder.emit_copy(slot, builder.constant(0));
  } else {
    return std::nullopt;
  }
  return slot;
}

}  // namespace oxide::emulator
