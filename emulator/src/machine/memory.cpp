#include "machine/memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <charconv>
#include <cstring>
#include <fstream>
#include <mutex>

#include "machine/addresses.hpp"

namespace oxide::emulator {
namespace {

// Unlisted bytes after each allocation, so that a small overrun cannot land in the next.
constexpr std::uint64_t gap_bytes = 256;
constexpr std::uint64_t heap_alignment = 16;
constexpr std::uint64_t max_quarantined_bytes = 1ULL << 30;
constexpr std::size_t max_quarantined_ranges = 4096;

std::uint64_t page_bytes() {
  return static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

// A quarantined range needs its addresses, but not its contents.
void drop_pages(std::uint64_t address, std::uint64_t size) {
  const std::uint64_t begin = align_up(address, page_bytes());
  const std::uint64_t end = (address + size) & ~(page_bytes() - 1);
  if (begin < end) madvise(host_pointer(begin), end - begin, MADV_DONTNEED);
}

}  // namespace

std::uint64_t host_memory_limit() {
  static const std::uint64_t limit = [] {
    const std::uint64_t physical = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * page_bytes();
    std::uint64_t of_container = 0;
    std::ifstream("/sys/fs/cgroup/memory.max") >> of_container;
    return (of_container == 0 ? physical : std::min(physical, of_container)) / 2;
  }();
  return limit;
}

std::string hex(std::uint64_t value) {
  std::array<char, 16> digits{};
  return "0x" + std::string(digits.data(), std::to_chars(digits.data(), digits.data() + 16, value, 16).ptr);
}

std::uint64_t Memory::State::allocate(std::uint64_t size, std::uint64_t alignment, Origin origin,
                                      std::string name) {
  const std::unique_lock lock(mutex_);
  if (size > host_memory_limit() - live_bytes_) return 0;
  Storage storage(std::calloc(1, size + alignment + gap_bytes));
  if (!storage) return 0;
  const std::uint64_t address = align_up(reinterpret_cast<std::uint64_t>(storage.get()), alignment);
  ranges_[address] = {size, origin, false, std::move(name), std::move(storage)};
  live_bytes_ += size;
  return address;
}

bool Memory::State::adopt(Allocation range) {
  if (range.size == 0 || range.address >= first_window || range.size > first_window - range.address)
    return false;
  const std::unique_lock lock(mutex_);
  const auto after = ranges_.lower_bound(range.address + range.size);
  if (after != ranges_.begin()) {
    const auto& [address, before] = *std::prev(after);
    if (address >= range.address || address + before.size > range.address) return false;
  }
  ranges_[range.address] = {range.size, Origin::adopted};
  return true;
}

bool Memory::State::release(std::uint64_t address, Origin origin) {
  const std::unique_lock lock(mutex_);
  const auto found = ranges_.find(address);
  if (found == ranges_.end() || found->second.freed || found->second.origin != origin) return false;
  ++epoch_;
  Range& range = found->second;
  range.freed = true;
  if (origin == Origin::adopted) {
    ranges_.erase(found);
  } else if (origin == Origin::heap) {
    smallest_refused_ = UINT64_MAX;
  } else {
    drop_pages(address, range.size);
    live_bytes_ -= range.size;
    quarantined_bytes_ += range.size;
    quarantine_.push_back(address);
    trim_quarantine();
  }
  return true;
}

void Memory::State::trim_quarantine() {
  while (launches_ == 0 && quarantine_.size() > 1 &&
         (quarantined_bytes_ > max_quarantined_bytes || quarantine_.size() > max_quarantined_ranges)) {
    quarantined_bytes_ -= ranges_.extract(quarantine_.front()).mapped().size;
    quarantine_.pop_front();
  }
}

std::optional<Allocation> Memory::State::find(std::uint64_t address) const {
  const std::shared_lock lock(mutex_);
  const auto after = ranges_.upper_bound(address);
  if (after == ranges_.begin()) return std::nullopt;
  const auto& [start, range] = *std::prev(after);
  if (range.freed || address - start >= range.size) return std::nullopt;
  return Allocation{start, range.size};
}

// If it is not, `next` is the first address past what is in the way.
bool Memory::State::is_heap_free(std::uint64_t address, std::uint64_t size, std::uint64_t& next) const {
  for (auto it = ranges_.lower_bound(address); it != ranges_.end() && it->first < address + size; ++it) {
    if (it->second.freed) continue;
    next = it->first + align_up(it->second.size, heap_alignment) + heap_alignment;
    return false;
  }
  return true;
}

// Next fit: a freed range is used again as late as possible, so a stale pointer is likely to be caught.
std::uint64_t Memory::State::allocate_on_heap(std::uint64_t size, std::uint64_t heap_bytes) {
  const std::unique_lock lock(mutex_);
  if (!heap_ && heap_bytes <= host_memory_limit() - live_bytes_) {
    heap_.reset(std::malloc(heap_bytes + heap_alignment));
    heap_bytes_ = heap_ ? heap_bytes : 0;
    live_bytes_ += heap_bytes_;
    heap_cursor_ = align_up(reinterpret_cast<std::uint64_t>(heap_.get()), heap_alignment);
  }
  if (!heap_ || size > heap_bytes_ || size >= smallest_refused_) return 0;
  const std::uint64_t begin = align_up(reinterpret_cast<std::uint64_t>(heap_.get()), heap_alignment);
  const std::uint64_t taken = align_up(size, heap_alignment) + heap_alignment;
  for (std::uint64_t address : {heap_cursor_, begin}) {
    while (address + taken <= begin + heap_bytes_) {
      if (!is_heap_free(address, taken, address)) continue;
      ranges_.erase(ranges_.lower_bound(address), ranges_.lower_bound(address + taken));
      ranges_[address] = {size, Origin::heap};
      heap_cursor_ = address + taken;
      std::memset(host_pointer(address), fresh_byte, size);
      return address;
    }
  }
  smallest_refused_ = size;
  return 0;
}

std::string Memory::State::describe(std::uint64_t address) const {
  constexpr std::uint64_t far = 1ULL << 32;
  if (address < page_bytes()) return "it is a null pointer, or near one";
  const std::shared_lock lock(mutex_);
  const auto name = [](const auto& entry) {
    const Range& range = entry.second;
    return std::string(range.freed ? "the freed " : "the ") + std::to_string(range.size) + "-byte " +
           (range.name.empty() ? "allocation" : range.name) + " at " + hex(entry.first);
  };
  const auto after = ranges_.upper_bound(address);
  const std::uint64_t ahead = after == ranges_.end() ? far : after->first - address;
  if (after != ranges_.begin()) {
    const auto& before = *std::prev(after);
    const std::uint64_t offset = address - before.first;
    if (offset < before.second.size)
      return "it starts at byte " + std::to_string(offset) + " of " + name(before);
    const std::uint64_t past = offset - before.second.size;
    if (past < far && past < ahead)
      return "it starts " + std::to_string(past) + " bytes past the end of " + name(before);
  }
  if (ahead < far) return "it starts " + std::to_string(ahead) + " bytes before " + name(*after);
  return "no allocation is near it";
}

void Memory::State::begin_launch() {
  const std::unique_lock lock(mutex_);
  ++launches_;
}

void Memory::State::end_launch() {
  const std::unique_lock lock(mutex_);
  --launches_;
  trim_quarantine();
}

Memory::Memory() : state_(std::make_unique<State>()) {}
Memory::~Memory() = default;

std::uint64_t Memory::allocate(std::uint64_t size) {
  const std::uint64_t address = state_->allocate(size, 256, State::Origin::host);
  if (address != 0) std::memset(host_pointer(address), fresh_byte, size);
  return address;
}

bool Memory::adopt(Allocation range) {
  return state_->adopt(range);
}

bool Memory::release(std::uint64_t address) {
  return state_->release(address, State::Origin::host) || state_->release(address, State::Origin::adopted);
}

std::optional<Allocation> Memory::find(std::uint64_t address) const {
  return state_->find(address);
}

}  // namespace oxide::emulator
