// A stand-in for libcuda.so.1: an sm_90 GPU with a clock that only kernels and copies advance. It keeps the
// rules of the real one that a launcher can break: work is asynchronous, faults are sticky, and a fork after
// cuInit gets nothing. In its "PTX", the line `.entry NAME KERNEL MICROSECONDS` picks one of kernels.cpp.
// MOCK_INIT is the result of cuInit. MOCK_LOG prints each launch and context.
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <map>
#include <random>
#include <sstream>
#include <utility>

#include "kernels.hpp"

namespace oxide::mock {
namespace {

constexpr int invalid_value = 1;
constexpr int not_initialized = 3;
constexpr int most_shared_bytes = 232448;
constexpr double host_latency = 7;
constexpr double copy_time = 30;
constexpr int l2_bytes = 1024;
constexpr int threads_per_multiprocessor = 2048;

struct Function {
  const Kernel* kernel = nullptr;
  double microseconds = 0;
  int shared_limit = 49152;
};
using Module = std::map<std::string, Function>;

pid_t owner = 0;
void* current_context = nullptr;
int fault = 0;
std::size_t stack_bytes = 1024;
double now = 0;
bool held = false;
std::vector<std::function<int()>> queue;

bool logs() {
  return std::getenv("MOCK_LOG") != nullptr;
}

/// Up to MOCK_NOISE of a kernel's time, the same in each process.
double noise() {
  static std::minstd_rand generator;  // NOLINT(bugprone-random-generator-seed)
  const char* most = std::getenv("MOCK_NOISE");
  return most == nullptr ? 0 : std::stod(most) * static_cast<double>(generator() % 1000) / 1000;
}

int status() {
  if (owner != getpid()) return not_initialized;
  return current_context == nullptr ? 201 : fault;
}

// An idle GPU waits for the host to submit each piece of work.
int enqueue(const std::function<int()>& work) {
  queue.emplace_back([work, latency = held ? 0 : host_latency] {
    now += latency;
    return work();
  });
  return status();
}

int drain() {
  for (const auto& work : std::exchange(queue, {})) {
    if (fault == 0) fault = work();
  }
  held = false;
  return status();
}

int copy(void* to, const void* from, std::size_t size) {
  if (drain() == 0) std::memcpy(to, from, size);
  return status();
}

/// Each line of MOCK_STAND_INS is `TEXT=PTX`: the mock's PTX to run for real PTX that holds TEXT.
std::string stand_in_for(std::string_view image) {
  const char* table = std::getenv("MOCK_STAND_INS");
  std::istringstream lines(table != nullptr ? table : "");
  for (std::string text, ptx; std::getline(lines, text, '=') && std::getline(lines, ptx);) {
    if (image.find(text) != std::string_view::npos) return ptx;
  }
  return std::string(image);
}

int read_module(const char* image, Module& module, std::string& log) {
  // The launcher's own kernel is real PTX.
  if (std::strstr(image, ".entry oxide_read_sectors(") != nullptr) {
    module["oxide_read_sectors"] = {&find_kernel("read_sectors"), copy_time};
    return 0;
  }
  std::istringstream words(stand_in_for(image));
  for (std::string word, operand; words >> word >> operand;) {
    if (word == ".version" && std::stod(operand) > 9.0) return 222;
    if (word == ".target" && std::stoi(operand.substr(3)) > 90) return 218;
    if (word == ".entry") {
      words >> word >> module[operand].microseconds;
      if (word == "garbage") {
        log = "ptxas application ptx input, line 3; fatal   : Parsing error near 'garbage'";
        return 218;
      }
      module[operand].kernel = &find_kernel(word);
    }
  }
  return 0;
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

int cuInit(unsigned /*flags*/) {
  if (const char* result = std::getenv("MOCK_INIT")) return std::stoi(result);
  if (owner == 0) owner = getpid();
  return owner == getpid() ? 0 : not_initialized;
}

int cuDriverGetVersion(int* version) {
  *version = 13000;
  return 0;
}

int cuGetErrorName(int error, const char** name) {
  static const std::map<int, const char*> names{{100, "CUDA_ERROR_NO_DEVICE"},
                                                {218, "CUDA_ERROR_INVALID_PTX"},
                                                {700, "CUDA_ERROR_ILLEGAL_ADDRESS"},
                                                {719, "CUDA_ERROR_LAUNCH_FAILED"}};
  *name = names.contains(error) ? names.at(error) : nullptr;
  return *name != nullptr ? 0 : invalid_value;
}

int cuGetErrorString(int /*error*/, const char** text) {
  *text = "mock";
  return 0;
}

int cuDeviceGet(int* device, int ordinal) {
  *device = ordinal;
  return owner == getpid() ? 0 : not_initialized;
}

int cuDeviceGetName(char* name, int size, int /*device*/) {
  std::snprintf(name, size, "Mock GPU");
  return 0;
}

int cuDeviceGetAttribute(int* value, int attribute, int /*device*/) {
  *value =
      std::map<int, int>{
          {38, l2_bytes}, {39, threads_per_multiprocessor}, {75, 9}, {76, 0}, {97, most_shared_bytes}}
          .at(attribute);
  return 0;
}

int cuDevicePrimaryCtxRetain(void** context, int /*device*/) {
  if (logs()) std::fputs("mock: context\n", stderr);
  *context = &owner;
  return 0;
}

int cuCtxSetCurrent(void* context) {
  current_context = context;
  return 0;
}

int cuCtxSetLimit(int limit, std::size_t value) {
  stack_bytes = value;
  return limit == 0 ? status() : invalid_value;
}

int cuCtxSynchronize() {
  return drain();
}

int cuModuleLoadDataEx(Module** module, const char* image, unsigned count, const int* options,
                       void** values) {
  std::map<int, void*> given;
  for (unsigned i = 0; i < count; ++i) given[options[i]] = values[i];
  std::string log;
  *module = new Module;
  const int result = read_module(image, **module, log);
  std::snprintf(static_cast<char*>(given[5]), reinterpret_cast<std::size_t>(given[6]), "%s", log.c_str());
  return result != 0 ? result : status();
}

int cuModuleGetFunction(Function** function, Module* module, const char* name) {
  if (!module->contains(name)) return 500;
  *function = &module->at(name);
  return status();
}

int cuModuleGetGlobal_v2(void** address, std::size_t* size, Module* /*module*/, const char* name) {
  *address = find_variable(name);
  *size = sizeof(std::uint32_t);
  return *address != nullptr ? status() : 500;
}

int cuFuncGetAttribute(int* value, int attribute, Function* function) {
  *value = std::map<int, int>{{0, 512}, {1, 0}, {3, 8}, {4, 24}, {8, function->shared_limit}}.at(attribute);
  return status();
}

int cuOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, Function* /*function*/, int threads,
                                                std::size_t /*shared_bytes*/) {
  *blocks = std::min(32, threads_per_multiprocessor / ((threads + 31) / 32 * 32));
  return status();
}

int cuFuncSetAttribute(Function* function, int attribute, int value) {
  if (attribute != 8 || value > most_shared_bytes) return invalid_value;
  function->shared_limit = value;
  return status();
}

int cuFuncGetParamInfo(Function* function, std::size_t index, std::size_t* offset, std::size_t* size) {
  if (index >= function->kernel->parameter_sizes.size()) return invalid_value;
  *offset = 0;
  *size = function->kernel->parameter_sizes[index];
  return status();
}

int cuMemAlloc_v2(void** address, std::size_t size) {
  if (size == 0) return invalid_value;
  *address = std::memset(std::aligned_alloc(256, (size + 255) / 256 * 256), 0xcd, size);
  return status();
}

int cuMemAllocHost_v2(void** address, std::size_t size) {
  return cuMemAlloc_v2(address, size);
}

int cuMemcpyHtoD_v2(void* to, const void* from, std::size_t size) {
  return copy(to, from, size);
}

int cuMemcpyDtoH_v2(void* to, const void* from, std::size_t size) {
  return copy(to, from, size);
}

int cuMemcpyDtoDAsync_v2(void* to, const void* from, std::size_t size, void* /*stream*/) {
  return enqueue([=] {
    std::memcpy(to, from, size);
    now += copy_time;
    return 0;
  });
}

// The map holds the tensor's address, then its other arguments as text.
int cuTensorMapEncodeTiled(char* map, int type, unsigned rank, void* tensor, const std::uint64_t* shape,
                           const std::uint64_t* strides, const std::uint32_t* box,
                           const std::uint32_t* element_strides, int interleave, int swizzle,
                           int l2_promotion, int oob_fill) {
  if (reinterpret_cast<std::uintptr_t>(map) % 64 != 0 || strides == nullptr) return invalid_value;
  std::ostringstream text;
  const auto list = [&](const char* name, const auto* numbers, unsigned count) {
    text << ", " << name;
    for (unsigned i = 0; i < count; ++i) text << ' ' << numbers[i];
  };
  text << "type " << type;
  list("shape", shape, rank);
  list("strides", strides, rank - 1);
  list("box", box, rank);
  list("steps", element_strides, rank);
  text << ", modes " << interleave << ' ' << swizzle << ' ' << l2_promotion << ' ' << oob_fill;
  std::memcpy(map, static_cast<const void*>(&tensor), sizeof tensor);
  std::snprintf(map + sizeof tensor, 128 - sizeof tensor, "%s", text.str().c_str());
  return status();
}

int cuLaunchKernel(Function* function, unsigned gx, unsigned gy, unsigned gz, unsigned bx, unsigned by,
                   unsigned bz, unsigned shared_bytes, void* /*stream*/, void** parameters,
                   void** /*extra*/) {
  if (std::cmp_greater(shared_bytes, function->shared_limit)) return invalid_value;
  if (logs() && function->kernel == &find_kernel("read_sectors")) {
    std::fprintf(stderr, "mock: reads %zu bytes\n", *static_cast<const std::size_t*>(parameters[1]));
  } else if (logs()) {
    std::fprintf(stderr, "mock: %g us, grid %u %u %u, block %u %u %u, shared %u\n", function->microseconds,
                 gx, gy, gz, bx, by, bz, shared_bytes);
  }
  Call call{{}, std::size_t{gx} * gy * gz * bx * by * bz, stack_bytes};
  for (const std::size_t size : function->kernel->parameter_sizes) {
    call.parameters.emplace_back(static_cast<const char*>(*parameters++), size);
  }
  return enqueue([=] {
    now += function->microseconds * (1 + noise());
    return function->kernel->run(call);
  });
}

int cuLaunchHostFunc(void* /*stream*/, void (*function)(void*), void* data) {
  held = true;
  return enqueue([=] {
    function(data);
    return 0;
  });
}

int cuEventCreate(double** event, unsigned /*flags*/) {
  *event = new double(0);
  return status();
}

int cuEventRecord(double* event, void* /*stream*/) {
  return enqueue([=] {
    *event = now;
    return 0;
  });
}

int cuEventElapsedTime(float* milliseconds, const double* start, const double* end) {
  *milliseconds = static_cast<float>((*end - *start) / 1000);
  return queue.empty() ? status() : 600;
}
}
#pragma GCC visibility pop

}  // namespace oxide::mock
