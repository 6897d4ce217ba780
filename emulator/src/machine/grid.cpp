#include "machine/grid.hpp"

#include <algorithm>
#include <list>
#include <thread>

#include "isa/rounding.hpp"
#include "machine/warp.hpp"

namespace oxide::emulator {
namespace {

// An ordinary launch may count on some blocks running at once, since they do on a GPU. So a host thread whose
// clusters have only spun for this many rounds takes on one more, up to a limit.
constexpr unsigned patient_rounds = 16;
constexpr std::size_t max_resident_clusters = 132;

std::atomic<std::uint64_t> launches = 0;

Extent clusters_in(const Extent& grid, const Extent& cluster) {
  return {grid[0] / cluster[0], grid[1] / cluster[1], grid[2] / cluster[2]};
}

Fault out_of_host_memory(const Kernel& kernel) {
  return {Fault::Kind::out_of_host_memory,
          "the host has too little memory to run kernel `" + kernel.name + "`"};
}

}  // namespace

Grid::Grid(const Kernel& kernel, const Launch& launch, Memory::State& memory)
    : kernel(kernel),
      launch(launch),
      memory(memory),
      cluster_size(launch.cluster.value_or(kernel.required_cluster.value_or(Extent{1, 1, 1}))),
      clusters(volume(cluster_size) == 0 ? Extent{} : clusters_in(launch.grid, cluster_size)),
      // Whole words, because compilers make a byte's atomics from those of the word around it.
      shared_bytes(align_up(entry().dynamic_shared_offset + launch.dynamic_shared_bytes, 4)),
      id(++launches),
      parameters(launch.parameters.begin(), launch.parameters.end()) {
  parameters.resize(kernel.parameter_bytes);
  if (shared_bytes > shared_offset_mask) throw std::bad_alloc();
  if (launch.cooperative) {
    workspace =
        memory.allocate(256, 256, Memory::State::Origin::variable, "workspace of a cooperative launch");
    if (workspace == 0) throw std::bad_alloc();
  }
  memory.begin_launch();
}

Grid::~Grid() {
  memory.end_launch();
  if (workspace != 0) memory.release(workspace, Memory::State::Origin::variable);
}

Outcome Grid::run() {
  {
    std::vector<std::jthread> helpers;
    try {
      while (helpers.size() + 1 < std::min<std::uint64_t>(launch.host_threads, volume(clusters)))
        helpers.emplace_back([this] { work(); });
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): fewer threads do the same work.
    }
    work();
  }
  return {std::move(fault_), thread_instructions_};
}

void Grid::work() noexcept {
  // The caller may have asked its own arithmetic to round otherwise, flush or trap.
  const DefaultFloatEnvironment environment;
  try {
    Worker worker(*this);
    try {
      worker.run();
    } catch (const Stop& stop) {
      record(stop.fault);
    }
    thread_instructions_ += worker.thread_instructions;
  } catch (const std::bad_alloc&) {
    record(out_of_host_memory(kernel));
  } catch (const std::exception& error) {
    record({Fault::Kind::illegal_instruction,
            "the emulator failed in kernel `" + kernel.name + "`: " + error.what()});
  }
}

void Grid::record(Fault fault) {
  const std::scoped_lock lock(mutex_);
  if (!fault_) fault_ = std::move(fault);
  stopped_ = true;
}

std::optional<std::uint64_t> Grid::next_cluster() {
  const std::uint64_t index = next_cluster_++;
  if (index >= volume(clusters)) return std::nullopt;
  return index;
}

std::optional<Fault> Grid::poll() const {
  if (stopped_ || (launch.interrupt != nullptr && *launch.interrupt))
    return Fault{Fault::Kind::interrupted, "the launch was interrupted"};
  if (launch.timeout && std::chrono::steady_clock::now() - start_ > *launch.timeout) {
    const auto milliseconds = static_cast<std::int64_t>(launch.timeout->count() * 1000);
    return Fault{Fault::Kind::timeout, "the launch timed out after " + std::to_string(milliseconds) + " ms"};
  }
  return std::nullopt;
}

void Grid::print(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  if (launch.print) launch.print(text);
}

void Worker::run() {
  std::list<Cluster> resident;
  unsigned spinning_rounds = 0;
  while (true) {
    const bool is_stuck = spinning_rounds >= patient_rounds && resident.size() < max_resident_clusters;
    if (resident.empty() || grid.launch.cooperative || is_stuck) {
      if (const auto index = grid.next_cluster()) resident.emplace_back(*this, *index);
      if (resident.empty()) return;
      spinning_rounds = 0;
    }
    bool all_spin = true;
    for (auto cluster = resident.begin(); cluster != resident.end();) {
      const Progress progress = cluster->run_round();
      all_spin &= progress == Progress::spinning;
      cluster = progress == Progress::finished ? resident.erase(cluster) : std::next(cluster);
    }
    spinning_rounds = all_spin ? spinning_rounds + 1 : 0;
    if (all_spin) std::this_thread::yield();
  }
}

Frame& Worker::new_frame(const Code& code) {
  if (std::vector<Frame*>& spare = spare_frames_[&code]; !spare.empty()) {
    Frame& frame = *spare.back();
    spare.pop_back();
    return frame;
  }
  reservation_.add(sizeof(Frame) + code.registers * sizeof(Row));
  return frames_.emplace_back(Frame{&code, std::make_unique_for_overwrite<Row[]>(code.registers)});
}

Allocation& Worker::recent_allocation(const Instruction* instruction) {
  if (const std::uint64_t epoch = grid.memory.epoch(); epoch != memory_epoch_) {
    memory_epoch_ = epoch;
    recent_allocations_ = {};
  }
  return recent_allocations_[reinterpret_cast<std::uintptr_t>(instruction) / sizeof(Step) %
                             recent_allocations_.size()];
}

Outcome run(const Kernel& kernel, const Launch& launch, Memory& memory) {
  if (!kernel.unsupported.empty())
    return {
        Fault{Fault::Kind::illegal_instruction, kernel.unsupported + "\n  in kernel `" + kernel.name + "`"}};
  try {
    return Grid(kernel, launch, memory.state()).run();
  } catch (const std::bad_alloc&) {
    return {out_of_host_memory(kernel)};
  }
}

}  // namespace oxide::emulator
