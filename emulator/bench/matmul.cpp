// Measures how fast one core runs the examples' tiled matrix product.
#include <algorithm>
#include <ctime>
#include <fstream>
#include <iostream>
#include <sstream>

#include "machine/machine.hpp"

namespace oxide::emulator {
namespace {

constexpr std::uint32_t side = 256;
constexpr std::uint32_t tile = 16;
constexpr std::uint64_t elements = std::uint64_t{side} * side;
constexpr int repeats = 7;

struct Slice {
  float* data;
  std::uint64_t length;
};

struct Arguments {
  std::uint32_t m, k;
  Slice a, b, c;
  std::uint32_t n;
};

ptx::Module read_module(const char* path) {
  std::ifstream file(path);
  if (!file) throw std::runtime_error(std::string("cannot read ") + path);
  std::ostringstream text;
  text << file.rdbuf();
  return ptx::parse(text.str());
}

// Small whole numbers, so that every sum is exact in any order.
Slice make_matrix(Memory& memory, unsigned period) {
  auto* data = reinterpret_cast<float*>(memory.allocate(elements * sizeof(float)));
  if (data == nullptr) throw std::bad_alloc();
  for (std::uint64_t index = 0; index < elements; ++index) data[index] = static_cast<float>(index % period);
  return {data, elements};
}

void check_product(const Arguments& arguments) {
  for (std::uint64_t index = 0; index < elements; ++index) {
    float expected = 0;
    for (std::uint64_t k = 0; k < side; ++k)
      expected += arguments.a.data[index / side * side + k] * arguments.b.data[k * side + index % side];
    if (arguments.c.data[index] != expected)
      throw std::runtime_error("element " + std::to_string(index) + " of the product is wrong");
  }
}

void measure(const char* path) {
  Memory memory;
  const Module module(read_module(path), memory);
  const auto kernel = std::ranges::find(module.kernels(), "matmul", &Kernel::name);
  if (kernel == module.kernels().end()) throw std::runtime_error("the module has no kernel `matmul`");
  const Arguments arguments{
      side, side, make_matrix(memory, 7), make_matrix(memory, 11), make_matrix(memory, 1), side};
  const Launch launch{.grid = {side / tile, side / tile, 1},
                      .block = {tile, tile, 1},
                      .parameters = std::as_bytes(std::span(&arguments, 1))};
  std::vector<double> rates;
  Outcome outcome;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    std::fill_n(arguments.c.data, elements, -1.0F);
    const std::clock_t start = std::clock();
    outcome = run(*kernel, launch, memory);
    const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    if (outcome.fault) throw std::runtime_error(outcome.fault->message);
    check_product(arguments);
    rates.push_back(static_cast<double>(outcome.thread_instructions) / seconds / 1e6);
  }
  std::ranges::sort(rates);
  std::cout << "matmul " << side << " x " << side << ": correct, " << outcome.thread_instructions
            << " thread-instructions\n"
            << static_cast<long>(rates[repeats / 2]) << " million a second of one core's time (median of "
            << repeats << ", from " << static_cast<long>(rates.front()) << " to "
            << static_cast<long>(rates.back()) << ")\n";
}

}  // namespace
}  // namespace oxide::emulator

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "usage: emulator-bench FILE.ptx\nFILE.ptx holds the examples' `matmul` kernel.\n";
    return 2;
  }
  try {
    oxide::emulator::measure(argv[1]);
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
  }
}
