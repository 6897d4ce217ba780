// The emulated GPU, as the Driver API sees it. It is one of compute capability 9.0.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "ptx/syntax.hpp"

namespace oxide::emulator {

struct Allocation {
  std::uint64_t address = 0;
  std::uint64_t size = 0;
};

/// A context's global memory, from any thread. A device address is a host address, so mapped and managed
/// memory need nothing more. Kernels can reach only what is listed here.
class Memory {
 public:
  Memory();
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;
  ~Memory();

  /// Aligned to 256 bytes. 0 if the host has no room.
  std::uint64_t allocate(std::uint64_t size);
  /// Lets kernels reach host memory that the caller owns. False if it overlaps what is listed.
  bool adopt(Allocation range);
  /// Frees or forgets. False unless `address` starts a live allocation.
  bool release(std::uint64_t address);
  /// The live allocation that holds `address`.
  std::optional<Allocation> find(std::uint64_t address) const;

  class State;
  State& state() const { return *state_; }

 private:
  std::unique_ptr<State> state_;
};

using Extent = std::array<std::uint32_t, 3>;

struct Code;

struct Kernel {
  struct Parameter {
    std::uint64_t offset;
    std::uint64_t size;
  };
  std::string name;
  std::vector<Parameter> parameters;
  std::uint64_t parameter_bytes = 0;
  std::uint64_t shared_bytes = 0;  ///< Static, with that of the functions it calls.
  std::uint64_t local_bytes = 0;
  std::optional<Extent> max_threads;
  std::optional<Extent> required_threads;
  std::optional<Extent> required_cluster;
  /// Why it cannot run, naming the instruction and its line; or "".
  std::string unsupported;
  const Code* code = nullptr;
};

/// Its variables live in `memory` until it is destroyed.
class Module {
 public:
  /// Throws ptx::Error.
  Module(const ptx::Module& syntax, Memory& memory);
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;
  ~Module();

  const std::vector<Kernel>& kernels() const;
  /// A `.global` or `.const` variable, where the host can copy to it.
  std::optional<Allocation> variable(std::string_view name) const;

  class State;

 private:
  std::unique_ptr<State> state_;
};

/// The caller has checked the geometry against the device's limits and the kernel's.
struct Launch {
  Extent grid{1, 1, 1};
  Extent block{1, 1, 1};
  std::optional<Extent> cluster;
  bool cooperative = false;
  std::uint32_t dynamic_shared_bytes = 0;
  std::span<const std::byte> parameters;

  std::uint64_t stack_bytes = 1024;  ///< Each thread's, for calls whose depth is not known in advance.
  std::uint64_t heap_bytes = 8 << 20;
  unsigned host_threads = 1;
  bool check_races = false;
  std::optional<std::chrono::duration<double>> timeout;
  const std::atomic<bool>* interrupt = nullptr;
  /// Takes what one `vprintf` wrote. Never called concurrently.
  std::function<void(std::string_view)> print;
};

struct Fault {
  enum class Kind : std::uint8_t {
    illegal_address,
    misaligned_address,
    stack_overflow,
    illegal_instruction,
    invalid_call,
    trap,
    assertion,
    deadlock,
    race,
    timeout,
    interrupted,
    out_of_host_memory,
  };
  Kind kind;
  /// What happened, then the kernel, block, thread, PTX line and any source line.
  std::string message;
};

struct Outcome {
  std::optional<Fault> fault;
  std::uint64_t thread_instructions = 0;
};

/// Runs the whole grid, or until the first fault. Throws nothing, whatever the kernel does.
Outcome run(const Kernel& kernel, const Launch& launch, Memory& memory);

}  // namespace oxide::emulator
