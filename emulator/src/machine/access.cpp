// Checks each memory access, and finds its bytes on the host.
#include "machine/module.hpp"
#include "machine/warp.hpp"

namespace oxide::emulator {
namespace {

constexpr auto illegal = Fault::Kind::illegal_address;

bool holds(std::uint64_t size, std::uint64_t offset, std::uint64_t bytes) {
  return offset < size && bytes <= size - offset;
}

std::string beyond(const char* owner, std::uint64_t bytes) {
  return std::string("is out of bounds: ") + owner + " " + std::to_string(bytes) + " bytes";
}

}  // namespace

// The common case: every lane is aligned and within the same range. False if that needs a closer look.
bool Warp::locate_together(Request request, LaneMask lanes, const Row& base, std::int64_t offset,
                           Pointers& pointers) {
  Space space = request.space;
  std::uint64_t start = 0;
  std::uint64_t significant = UINT32_MAX;
  if (space == Space::generic || space == Space::global) {
    if (space == Space::generic) space = space_of(base[first_lane(lanes)] + offset);
    start = window_of(space);
    significant = UINT64_MAX;
  }
  std::byte* host = nullptr;
  std::uint64_t size = 0;
  std::uint64_t stride = 0;
  if (space == Space::global) {
    const Allocation& recent = block.cluster.worker.recent_allocation(running_instruction());
    start = recent.address;
    size = recent.size;
    host = host_pointer(start);
  } else if (space == Space::shared || space == Space::cluster) {
    start += block.shared_base();
    size = block.shared.size();
    host = block.shared.data();
  } else if (space == Space::local && !(request.access.reads && request.access.writes)) {
    size = frame_->end();
    host = stacks_.data();
    stride = stack_capacity_;
  } else if (space == Space::param && !request.access.writes) {
    start += kernel_parameters;
    size = block.grid.parameters.size();
    host = block.grid.parameters.data();
  }
  if (size < request.bytes) return false;

  // An offset outside [0, last] sets the top bit of itself or of its distance from `last`.
  const std::uint64_t last = size - request.bytes;
  const auto origin = reinterpret_cast<std::uint64_t>(host);
  std::uint64_t outside = 0;
  std::uint64_t address_bits = 0;
  for_each_lane_unrolled(lanes, [&](unsigned lane) {
    const std::uint64_t address = (base[lane] + offset) & significant;
    const std::uint64_t within = address - start;
    outside |= within | (last - within);
    address_bits |= address;
    pointers[lane] = host_pointer(origin + lane * stride + within);
  });
  return outside >> 63 == 0 && (address_bits & (request.bytes - 1)) == 0;
}

void Warp::locate(Request request, LaneMask lanes, const Row& base, std::int64_t offset, Pointers& pointers) {
  if (!block.cluster.races && locate_together(request, lanes, base, offset, pointers)) return;
  for_each_lane(lanes, [&](unsigned lane) { pointers[lane] = locate(request, lane, base[lane] + offset); });
}

std::byte* Warp::locate(Request request, unsigned lane, std::uint64_t address) {
  if (request.space == Space::generic) request.space = space_of(address);
  const auto narrow = static_cast<std::uint32_t>(address);
  if ((address & (request.bytes - 1)) != 0)
    fail_access(Fault::Kind::misaligned_address, request, lane,
                request.space == Space::global ? address : narrow, "is misaligned");
  std::byte* pointer = nullptr;
  if (request.space == Space::global)
    pointer = locate_global(request, lane, address);
  else if (request.space == Space::shared || request.space == Space::cluster)
    pointer = locate_shared(request, lane, narrow);
  else
    return locate_private(request, lane, narrow);
  if (block.cluster.races && request.access.is_strong)
    block.cluster.races->communicate(first_thread() + lane, pointer, request.access);
  return pointer;
}

std::byte* Warp::locate_global(Request request, unsigned lane, std::uint64_t address) {
  Allocation& recent = block.cluster.worker.recent_allocation(running_instruction());
  if (!holds(recent.size, address - recent.address, request.bytes)) {
    recent = block.grid.memory.find(address).value_or(Allocation{});
    // Compilers build 8- and 16-bit atomics from those of the word around them, which may overhang the end.
    const bool may_overhang = request.bytes == 4 && request.access.is_strong && request.access.reads;
    if (!holds(recent.size, address - recent.address, may_overhang ? 1 : request.bytes))
      fail_access(illegal, request, lane, address,
                  "is out of bounds: " + (space_of(address) == Space::global
                                              ? block.grid.memory.describe(address)
                                              : "it is the generic address of another state space"));
  }
  return host_pointer(address);
}

std::byte* Warp::locate_shared(Request request, unsigned lane, std::uint32_t address) {
  Cluster& cluster = block.cluster;
  const std::uint32_t rank = address >> shared_offset_bits;
  const std::uint32_t offset = address & shared_offset_mask;
  const std::uint64_t size = block.shared.size();
  if (rank >= cluster.blocks.size() || !holds(size, offset, request.bytes))
    fail_access(illegal, request, lane, address, beyond("the block has", size));
  Block& owner = cluster.blocks[rank];
  if (request.space == Space::shared && &owner != &block)
    fail_access(illegal, request, lane, address, "is in another block, which needs .shared::cluster");
  if (owner.has_exited()) fail_access(illegal, request, lane, address, "is in a block that has exited");
  if (cluster.races) {
    const RaceDetector::Record record{&code(), step_ - 1, 0, first_thread() + lane, request.access};
    if (const auto earlier = cluster.races->touch(record, rank * size + offset, request.bytes))
      fail_race(request, lane, address, *earlier);
  }
  return owner.shared.data() + offset;
}

// The spaces that no other thread can write.
std::byte* Warp::locate_private(Request request, unsigned lane, std::uint32_t address) {
  if (request.space == Space::local || (request.space == Space::param && address < kernel_parameters)) {
    if (request.access.reads && request.access.writes)
      fail_access(illegal, request, lane, address, "is not allowed: atomics need global or shared memory");
    if (!holds(tops_[lane], address, request.bytes))
      fail_access(illegal, request, lane, address, beyond("the thread's stack holds", tops_[lane]));
    return stack(lane) + address;
  }
  if (request.access.writes) fail_access(illegal, request, lane, address, "is not allowed: it is read-only");
  if (request.space == Space::param) {
    std::vector<std::byte>& parameters = block.grid.parameters;
    address -= kernel_parameters;
    if (!holds(parameters.size(), address, request.bytes))
      fail_access(illegal, request, lane, address, beyond("the kernel's parameters have", parameters.size()));
    return parameters.data() + address;
  }
  const Allocation& bank = code().module->constant_bank;
  if (!holds(bank.size, address, request.bytes))
    fail_access(illegal, request, lane, address, beyond("the module's constants have", bank.size));
  return host_pointer(bank.address + address);
}

void Warp::fence(LaneMask lanes) const {
  std::atomic_thread_fence(std::memory_order_seq_cst);
  if (block.cluster.races) block.cluster.races->fence(first_thread(), lanes);
}

}  // namespace oxide::emulator
