#include "device/module.hpp"

#include <oxide/support/text.hpp>
#include <utility>

namespace oxide::launch {
namespace {

constexpr unsigned portable_cluster_blocks = 8;
constexpr int warp_threads = 32;

// The driver reads as many parameters as the entry declares, whatever it was given.
void check_parameters(const Driver& driver, cuda::Handle function, const Launch& launch, const Code& code) {
  if (driver.parameter_info == nullptr) {
    if (code.manifest) return;
    throw Error(
        concat("it has no manifest, and the driver ", driver.version(), " cannot tell its parameters"),
        "give it a manifest, or use a driver for CUDA 12.4 or later");
  }
  std::vector<std::string> wanted;
  for (const Argument& argument : launch.arguments) {
    for (const manifest::Slot& slot : argument.slots) wanted.push_back(std::to_string(slot.size));
  }
  wanted.resize(wanted.size() + appended_to(launch, code.manifest).size(), "8");
  std::vector<std::string> found;
  for (std::size_t offset = 0, size = 0;;) {
    const cuda::Result result = driver.parameter_info(function, found.size(), &offset, &size);
    if (result == cuda::invalid_value) break;
    driver.check(result, "read the parameters of `" + launch.kernel + "`");
    found.push_back(std::to_string(size));
  }
  if (found == wanted) return;
  throw Error(
      concat("its `", launch.kernel, "` takes parameters of (", join(found, ", "), ") bytes, but ",
             launch.signature, " passes (", join(wanted, ", "), ")"),
      concat(
          "a slice is two parameters: a pointer, then a 64-bit length",
          found.size() > wanted.size() ? "; a buffer that a pass appended needs that code's manifest" : ""));
}

void check_capability(const Gpu& gpu, const Launch& launch, const Code& code) {
  const auto require = [&](unsigned level, const std::string& who) {
    if (std::cmp_greater_equal(gpu.level(), level)) return;
    throw Error(concat(who, " needs compute capability ", level / 10, ".", level % 10, ", and ", gpu.name(),
                       " has ", gpu.level() / 10, ".", gpu.level() % 10));
  };
  if (launch.geometry.cluster) require(90, "a launch in clusters");
  if (!code.manifest) return;
  for (const manifest::Kernel& kernel : code.manifest->kernels) {
    if (kernel.name == launch.kernel && kernel.launch.contract)
      require(kernel.launch.contract->min_compute_capability, "the launch contract of `" + kernel.name + "`");
  }
}

unsigned attribute_of(const Driver& driver, cuda::Handle function, const Launch& launch, int which) {
  int value = 0;
  driver.check(driver.function_attribute(&value, which, function), "query `" + launch.kernel + "`");
  return static_cast<unsigned>(value);
}

void make_room(const Gpu& gpu, cuda::Handle function, const Launch& launch) {
  const Driver& driver = gpu.driver();
  const auto attribute = [&](int which) { return attribute_of(driver, function, launch, which); };
  const auto& [grid, block, shared_bytes, cluster, cooperative] = launch.geometry;
  if (const unsigned most = attribute(cuda::function_max_threads); volume(block) > most) {
    throw Error(
        concat("its registers or launch bounds limit `", launch.kernel, "` to ", most, " threads in a block"),
        "use a smaller `block`");
  }
  if (cluster && volume(*cluster) > portable_cluster_blocks) {
    driver.check(driver.set_function_attribute(function, cuda::function_large_clusters, 1),
                 concat("allow `", launch.kernel, "` a cluster of ", volume(*cluster), " blocks"));
  }
  if (shared_bytes == 0 || shared_bytes <= attribute(cuda::function_max_dynamic_shared_bytes)) return;
  if (driver.set_function_attribute(function, cuda::function_max_dynamic_shared_bytes,
                                    static_cast<int>(shared_bytes)) != cuda::success) {
    throw Error(concat("`", launch.kernel, "` needs ", shared_bytes, " bytes of dynamic and ",
                       attribute(cuda::function_shared_bytes),
                       " of static shared memory, and a block on this GPU has ",
                       gpu.attribute(cuda::most_shared_bytes)),
                "lower `shared_bytes`");
  }
}

}  // namespace

Program load_program(const Gpu& gpu, const Code& code, const Plan& plan, std::size_t contestant) {
  const Driver& driver = gpu.driver();
  cuda::Handle module = load_module(gpu, code);
  Program program{.contestant = contestant};
  program.hides_panics = code.manifest && !code.manifest->reports_panics;
  program.has_line_tables = driver.emulated() && !directive(code.image, ".loc").empty();
  for (const Launch& launch : plan.launches[contestant]) {
    cuda::Handle function = nullptr;
    const cuda::Result result = driver.get_function(&function, module, launch.kernel.c_str());
    if (result == cuda::not_found) {
      throw Error("its code has no entry `" + launch.kernel + "`",
                  "in CUDA C++, declare the kernel extern \"C\"");
    }
    driver.check(result, "load `" + launch.kernel + "`");
    check_parameters(driver, function, launch, code);
    check_capability(gpu, launch, code);
    make_room(gpu, function, launch);
    program.functions.push_back(function);
  }
  program.globals = Globals(driver, module, code.label, code.manifest, plan);
  program.appended = AppendedBuffers(driver, plan.launches[contestant], code.manifest);
  return program;
}

measurements::Kernel describe_launch(const Gpu& gpu, cuda::Handle function, const Launch& launch) {
  const Driver& driver = gpu.driver();
  const Geometry& geometry = launch.geometry;
  measurements::Kernel facts{launch.kernel, geometry.grid, geometry.block, geometry.shared_bytes};
  if (driver.emulated()) return facts;
  facts.registers = attribute_of(driver, function, launch, cuda::function_registers);
  facts.local_bytes = attribute_of(driver, function, launch, cuda::function_local_bytes);
  facts.shared_bytes = attribute_of(driver, function, launch, cuda::function_shared_bytes);
  const int threads = static_cast<int>(volume(geometry.block));
  if (int blocks = 0;
      driver.resident_blocks(&blocks, function, threads, geometry.shared_bytes) == cuda::success) {
    const int whole_warps = (threads + warp_threads - 1) / warp_threads * warp_threads;
    facts.blocks_per_multiprocessor = blocks;
    facts.occupancy =
        static_cast<double>(blocks * whole_warps) / gpu.attribute(cuda::threads_per_multiprocessor);
  }
  return facts;
}

}  // namespace oxide::launch
