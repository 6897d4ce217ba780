// What the mock driver runs. inputs/launch.py has the Rust signatures.
#include "kernels.hpp"

#include <unistd.h>

#include <cmath>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <map>
#include <span>

namespace oxide::mock {
namespace {

constexpr int assertion = 710;
constexpr int trap = 719;
constexpr int illegal_address = 700;

template <class T>
T parameter(const Call& call, std::size_t index) {
  T value;
  std::memcpy(&value, call.parameters.at(index).data(), sizeof value);
  return value;
}

template <class T>
std::span<T> slice(const Call& call, std::size_t index) {
  return {static_cast<T*>(parameter<void*>(call, index)), parameter<std::size_t>(call, index + 1)};
}

std::uint32_t counter = 7;

int count(const Call& call) {
  return counter++ == parameter<std::uint32_t>(call, 0) ? 0 : trap;
}

int add(const Call& call) {
  const auto a = slice<float>(call, 0);
  const auto b = slice<float>(call, 2);
  const auto c = slice<float>(call, 4);
  for (std::size_t i = 0; i < c.size() && i < call.threads; ++i) {
    if (i >= a.size() || i >= b.size()) return trap;
    c[i] = a[i] + b[i];
  }
  return 0;
}

// Adds 1 and 2 to the last counters of its appended buffers, which must be zeros.
int add_counted(const Call& call) {
  std::uint64_t& first = static_cast<std::uint64_t*>(parameter<void*>(call, 6))[2];
  std::uint16_t& second = static_cast<std::uint16_t*>(parameter<void*>(call, 7))[0];
  if (first != 0 || second != 0) return trap;
  first += 1;
  second += 2;
  return add(call);
}

int add_then(const Call& call, float offset) {
  const int result = add(call);
  slice<float>(call, 4)[2] += offset;
  return result;
}

int add_but_last(const Call& call) {
  const int result = add(call);
  slice<float>(call, 4).back() = -1;
  return result;
}

// Accumulates, and insists on a zeroed total, as a kernel that indexes by a counter would.
int sum(const Call& call) {
  std::uint32_t& total = slice<std::uint32_t>(call, 2)[0];
  if (total != 0) return trap;
  for (const std::uint32_t value : slice<std::uint32_t>(call, 0)) total += value;
  return 0;
}

int accumulate(const Call& call) {
  for (const float value : slice<float>(call, 0)) slice<float>(call, 4)[0] += value;
  return 0;
}

int twice(const Call& call) {
  for (std::uint32_t& value : slice<std::uint32_t>(call, 0)) {
    if (value >= 1U << 31) return trap;
    value *= 2;
  }
  return 0;
}

int print(const Call& call) {
  for (const std::string& bytes : call.parameters) {
    std::printf("parameter ");
    for (const unsigned char byte : bytes) std::printf("%02x", byte);
    std::printf("\n");
  }
  return 0;
}

int print_rows(const Call& call) {
  std::printf("%zu elements in rows of %u\n", slice<float>(call, 0).size(),
              parameter<std::uint32_t>(call, 2));
  return 0;
}

// Prints the map, and inverts the first byte of its tensor.
int tile(const Call& call) {
  const auto* map = static_cast<const char*>(parameter<void*>(call, 0));
  unsigned char* tensor = nullptr;
  std::memcpy(static_cast<void*>(&tensor), map, sizeof tensor);
  std::printf("%s, starts with %u\n", map + sizeof tensor, *tensor);
  *tensor ^= 0xff;
  return 0;
}

// Compiled code may assume that even an empty slice has a non-null, aligned address.
int keep(const Call& call) {
  const auto address = parameter<std::uintptr_t>(call, 0);
  return address == 0 || address % 8 != 0 ? illegal_address : 0;
}

int read_sectors(const Call& call) {
  return call.threads * 32 >= slice<char>(call, 0).size() ? 0 : trap;
}

// In the words of NVIDIA's driver.
int fail_assertion(const char* function) {
  std::fprintf(stderr, "src/a b.rs:7: %s: block: [1,2,3], thread: [4,5,6] Assertion `two\nlines` failed.\n",
               function);
  return assertion;
}

int wait_for_lock(const Call& call) {
  while (slice<float>(call, 4)[0] != 0) pause();
  return 0;
}

}  // namespace

std::uint32_t* find_variable(const std::string& name) {
  return name == "COUNTER" ? &counter : nullptr;
}

const Kernel& find_kernel(const std::string& name) {
  static const std::vector<std::size_t> three_slices(6, 8);
  static int calls = 0;
  static const std::map<std::string, Kernel> kernels{
      {"add", {three_slices, add}},
      {"add_counted", {std::vector<std::size_t>(8, 8), add_counted}},
      {"add_wrongly", {three_slices, [](const Call& call) { return add_then(call, 0.5F); }}},
      {"add_roughly", {three_slices, [](const Call& call) { return add_then(call, 0x1p-17F); }}},
      {"add_but_last", {three_slices, add_but_last}},
      {"add_nan", {three_slices, [](const Call& call) { return add_then(call, NAN); }}},
      {"add_once", {three_slices, [](const Call& call) { return calls++ == 0 ? add(call) : trap; }}},
      {"add_deeply",
       {three_slices,
        [](const Call& call) { return call.stack_bytes < 16384 ? illegal_address : add(call); }}},
      {"accumulate", {three_slices, accumulate}},
      {"lock", {three_slices, wait_for_lock}},
      {"idle", {three_slices, [](const Call&) { return 0; }}},
      {"panic", {three_slices, [](const Call&) { return trap; }}},
      {"report", {three_slices, [](const Call&) { return fail_assertion("Rust panic"); }}},
      {"assert", {three_slices, [](const Call&) { return fail_assertion("void add()"); }}},
      {"crash", {three_slices, [](const Call&) { return std::raise(SIGKILL); }}},
      {"c_style", {{8, 8, 8, 4}, add}},
      {"sum", {{8, 8, 8, 8}, sum}},
      {"scatter", {{8, 8, 8}, [](const Call&) { return 0; }}},
      {"count", {{4}, count}},
      {"twice", {{8, 8}, twice}},
      {"values", {{1, 8, 16, 2, 4, 1, 12, 8}, print}},
      {"rows", {{8, 8, 4}, print_rows}},
      {"keep", {{8, 8}, keep}},
      {"read_sectors", {{8, 8, 8, 4}, read_sectors}},
      {"tile", {{8}, tile}},
  };
  return kernels.at(name);
}

}  // namespace oxide::mock
