// Work on buffers that may hold gigabytes. Every thread has ended on return, so the caller may fork.
#pragma once

#include <algorithm>
#include <cstdint>
#include <future>
#include <string_view>
#include <vector>

#include "data/types.hpp"

namespace oxide::launch {

/// Into how many parts work on so many bytes is worth dividing.
std::uint64_t worthwhile_parts(std::uint64_t bytes);

/// Divides `count` items of `item_bytes` each among threads, as `work(first, end)`. The results are in order,
/// and what the earliest part throws is thrown here.
template <class Work>
auto in_parts(std::uint64_t count, std::uint64_t item_bytes, const Work& work) {
  using Result = decltype(work(count, count));
  const std::uint64_t parts = worthwhile_parts(count * item_bytes);
  const auto edge = [&](std::uint64_t part) { return std::min(count, (count + parts - 1) / parts * part); };
  std::vector<std::future<Result>> started;
  for (std::uint64_t part = 0; part < parts; ++part) {
    const auto policy = part == 0 ? std::launch::deferred : std::launch::async | std::launch::deferred;
    started.push_back(std::async(policy, std::cref(work), edge(part), edge(part + 1)));
  }
  if constexpr (std::is_void_v<Result>) {
    for (std::future<Result>& part : started) part.get();
  } else {
    std::vector<Result> results;
    results.reserve(parts);
    for (std::future<Result>& part : started) results.push_back(part.get());
    return results;
  }
}

Bytes zeroed(std::uint64_t size);
bool same_bytes(std::string_view a, std::string_view b);
void copy_bytes(char* to, std::string_view from);

}  // namespace oxide::launch
