#include "data/bulk.hpp"

#include <sys/mman.h>

#include <memory>
#include <thread>

namespace oxide::launch {
namespace {

constexpr std::uint64_t least_part_bytes = 8 << 20;
constexpr unsigned most_threads = 16;
constexpr std::size_t huge_page = 2 << 20;

}  // namespace

std::uint64_t worthwhile_parts(std::uint64_t bytes) {
  static const unsigned threads = std::clamp(std::thread::hardware_concurrency(), 1U, most_threads);
  return std::clamp<std::uint64_t>(bytes / least_part_bytes, 1, threads);
}

Bytes zeroed(std::uint64_t size) {
  Bytes bytes;
  bytes.reserve(size);
  // Page faults cost more than the filling. Both calls are only advice, so they may fail.
  void* start = bytes.data();
  if (std::size_t room = size; std::align(huge_page, huge_page, start, room) != nullptr) {
    madvise(start, room / huge_page * huge_page, MADV_HUGEPAGE);
    in_parts(room / huge_page, huge_page, [&](std::uint64_t first, std::uint64_t end) {
      madvise(static_cast<char*>(start) + (first * huge_page), (end - first) * huge_page,
              MADV_POPULATE_WRITE);
    });
  }
  bytes.resize(size);
  return bytes;
}

bool same_bytes(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  const std::vector<bool> same = in_parts(a.size(), 1, [&](std::uint64_t first, std::uint64_t end) {
    return a.substr(first, end - first) == b.substr(first, end - first);
  });
  return std::ranges::count(same, false) == 0;
}

void copy_bytes(char* to, std::string_view from) {
  in_parts(from.size(), 1,
           [&](std::uint64_t first, std::uint64_t end) { from.copy(to + first, end - first, first); });
}

}  // namespace oxide::launch
