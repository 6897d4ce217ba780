#include <gmock/gmock.h>

#include <array>
#include <atomic>
#include <csignal>
#include <fstream>
#include <thread>
#include <vector>

#include "kernels.hpp"
#include "library.hpp"

namespace {

using testing::ElementsAre;
using testing::HasSubstr;

void expect_result(CUresult got, CUresult wanted, int line) {
  if (got != wanted) ADD_FAILURE_AT(__FILE__, line) << "got " << got << ", expected " << wanted;
}

#define OK(call) expect_result(call, CUDA_SUCCESS, __LINE__)
#define FAILS(call, error) expect_result(call, CUDA_ERROR_##error, __LINE__)

void set_reporter(void (*reporter)(const char*, void*), void* data) {
  reinterpret_cast<decltype(&set_reporter)>(symbol("oxide_emulator_set_reporter"))(reporter, data);
}

class Driver : public testing::Test {
 protected:
  void SetUp() override {
    set_reporter([](const char* text, void* to) { *static_cast<std::string*>(to) = text; }, &report);
    OK(CU(cuInit)(0));
    open();
  }

  void TearDown() override {
    CU(cuCtxDestroy)(context);
    set_reporter(nullptr, nullptr);
  }

  void open() {
    OK(CU(cuCtxCreate)(&context, nullptr, 0, 0));
    ASSERT_EQ(CU(cuModuleLoadData)(&module, kernels), CUDA_SUCCESS) << report;
    OK(CU(cuMemAlloc)(&words, 16));
    OK(CU(cuMemsetD32)(words, 0, 4));
  }

  void reopen(const char* variable = "OXIDE_EMULATOR_RACES", const char* value = "0") {
    OK(CU(cuCtxDestroy)(context));
    setenv(variable, value, 1);
    open();
    unsetenv(variable);
  }

  CUfunction function(const char* name) const {
    CUfunction found = nullptr;
    OK(CU(cuModuleGetFunction)(&found, module, name));
    return found;
  }

  CUresult launch(const char* name, CUlaunchConfig config, CUdeviceptr pointer, unsigned n) const {
    std::array<void*, 2> parameters{&pointer, &n};
    return CU(cuLaunchKernelEx)(&config, function(name), parameters.data(), nullptr);
  }

  CUresult launch(const char* name, unsigned grid = 1, unsigned block = 1, unsigned n = 1,
                  unsigned shared = 0) const {
    return launch(name, {grid, 1, 1, block, 1, 1, shared}, words, n);
  }

  CUresult launch_clusters(const char* name, unsigned grid, unsigned size) const {
    CUlaunchAttribute cluster{CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION, {}, {.clusterDim = {size, 1, 1}}};
    return launch(name, {grid, 1, 1, 1, 1, 1, 0, nullptr, &cluster, 1}, words, 0);
  }

  std::array<unsigned, 4> read() const {
    std::array<unsigned, 4> values{};
    OK(CU(cuMemcpyDtoH)(values.data(), words, sizeof values));
    return values;
  }

  /// Calls `action` on another thread once an endless kernel is running, and returns when the launch does.
  void during_endless_kernel(const std::function<void()>& action) {
    unsigned* count = nullptr;
    OK(CU(cuMemAllocHost)(reinterpret_cast<void**>(&count), 4));
    *count = 0;
    const std::jthread other([&] {
      while (std::atomic_ref(*count).load() == 0) std::this_thread::yield();
      action();
    });
    OK(launch("spin", {1, 1, 1, 1, 1, 1}, reinterpret_cast<CUdeviceptr>(count), 0));
  }

  CUcontext context = nullptr;
  CUmodule module = nullptr;
  CUdeviceptr words = 0;
  std::string report;
};

TEST_F(Driver, TheDeviceSaysWhatItIs) {
  std::array<char, 64> name{};
  int value = 0;
  OK(CU(cuDeviceGetName)(name.data(), name.size(), 0));
  EXPECT_THAT(name.data(), HasSubstr("CPU emulator"));
  OK(CU(cuDeviceGetAttribute)(&value, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 0));
  EXPECT_EQ(value, 9);
  FAILS(CU(cuDeviceGet)(&value, 1), INVALID_DEVICE);
  const char* text = nullptr;
  OK(CU(cuGetErrorName)(CUDA_ERROR_ASSERT, &text));
  EXPECT_STREQ(text, "CUDA_ERROR_ASSERT");

  setenv("OXIDE_EMULATOR_THREADS", "many", 1);
  FAILS(CU(cuInit)(0), INVALID_VALUE);
  unsetenv("OXIDE_EMULATOR_THREADS");
  EXPECT_THAT(report, HasSubstr("OXIDE_EMULATOR_THREADS is `many`"));
}

TEST_F(Driver, EachThreadHasAStackOfContexts) {
  CUcontext primary = nullptr;
  CUcontext popped = nullptr;
  OK(CU(cuDevicePrimaryCtxRetain)(&primary, 0));
  OK(CU(cuCtxPushCurrent)(primary));
  std::thread([] { FAILS(CU(cuCtxSynchronize)(), INVALID_CONTEXT); }).join();
  FAILS(launch("add"), INVALID_HANDLE);
  FAILS(CU(cuCtxDestroy)(primary), INVALID_CONTEXT);

  CUdeviceptr memory = 0;
  OK(CU(cuMemAlloc)(&memory, 8));
  OK(CU(cuDevicePrimaryCtxRelease)(0));
  FAILS(CU(cuCtxSynchronize)(), CONTEXT_IS_DESTROYED);
  OK(CU(cuCtxPopCurrent)(&popped));
  EXPECT_EQ(popped, primary);
  FAILS(CU(cuMemFree)(memory), INVALID_VALUE);
  OK(launch("add"));

  size_t limit = 0;
  OK(CU(cuCtxSetLimit)(CU_LIMIT_STACK_SIZE, 4000));
  FAILS(CU(cuCtxSetLimit)(CU_LIMIT_STACK_SIZE, 1 << 20), INVALID_VALUE);
  OK(CU(cuCtxGetLimit)(&limit, CU_LIMIT_STACK_SIZE));
  EXPECT_EQ(limit, 4000);
}

TEST_F(Driver, ModulesLoadOrSayWhyNot) {
  CUmodule other = nullptr;
  FAILS(CU(cuModuleLoadData)(&other, "\177ELF"), NO_BINARY_FOR_GPU);
  EXPECT_THAT(report, HasSubstr("is a cubin"));
  FAILS(CU(cuModuleLoad)(&other, "/no/such.ptx"), FILE_NOT_FOUND);

  std::array<char, 20> log{};
  std::array options{CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  std::array<void*, 2> values{log.data(), reinterpret_cast<void*>(log.size())};
  FAILS(CU(cuModuleLoadDataEx)(&other, ".version 8.0\n?", 2, options.data(), values.data()), INVALID_PTX);
  EXPECT_STREQ(log.data(), "invalid PTX: line 2");

  const std::string path = testing::TempDir() + "driver-test-" + std::to_string(getpid()) + ".ptx";
  std::ofstream(path) << kernels;
  OK(CU(cuModuleLoad)(&other, path.c_str()));
  std::remove(path.c_str());
  CUfunction found = nullptr;
  FAILS(CU(cuModuleGetFunction)(&found, other, "absent"), NOT_FOUND);
  OK(CU(cuModuleGetFunction)(&found, other, "nothing"));
  OK(CU(cuLaunchKernel)(found, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr));
  OK(CU(cuModuleUnload)(other));
  FAILS(CU(cuLaunchKernel)(found, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr), INVALID_HANDLE);
}

TEST_F(Driver, TheHostReachesVariables) {
  CUdeviceptr table = 0;
  size_t size = 0;
  OK(CU(cuModuleGetGlobal)(&table, &size, module, "table"));
  EXPECT_EQ(size, 8);
  OK(CU(cuMemcpyDtoD)(words, table, 8));
  OK(CU(cuMemsetD32)(table + 4, 100, 1));
  OK(launch("add_table"));
  EXPECT_THAT(read(), ElementsAre(105, 6, 0, 0));
}

TEST_F(Driver, CopiesStayInsideAllocations) {
  const std::array<unsigned, 6> source{1, 2, 3, 4, 5, 6};
  FAILS(CU(cuMemcpyHtoD)(words + 4, source.data(), 13), INVALID_VALUE);
  EXPECT_THAT(report, HasSubstr("13 bytes at offset 4 of an allocation of 16 bytes"));
  FAILS(CU(cuMemsetD32)(words + 2, 1, 1), INVALID_VALUE);
  FAILS(CU(cuMemsetD32)(words, 1, (size_t{1} << 62) + 1), INVALID_VALUE);
  FAILS(CU(cuMemsetD2D32)(words, 8, 1, 1, 3), INVALID_VALUE);
  EXPECT_THAT(read(), ElementsAre(0, 0, 0, 0));

  const CUDA_MEMCPY2D corner{.srcXInBytes = 4,
                             .srcMemoryType = CU_MEMORYTYPE_HOST,
                             .srcHost = source.data(),
                             .srcPitch = 12,
                             .dstMemoryType = CU_MEMORYTYPE_DEVICE,
                             .dstDevice = words,
                             .dstPitch = 8,
                             .WidthInBytes = 8,
                             .Height = 2};
  OK(CU(cuMemcpy2D)(&corner));
  EXPECT_THAT(read(), ElementsAre(2, 3, 5, 6));
  OK(CU(cuMemsetD2D16Async)(words + 2, 8, 1, 1, 2, CU_STREAM_PER_THREAD));
  EXPECT_THAT(read(), ElementsAre(0x10002, 3, 0x10005, 6));

  FAILS(CU(cuMemFree)(words + 4), INVALID_VALUE);
  OK(CU(cuMemFree)(words));
  FAILS(CU(cuMemFree)(words), INVALID_VALUE);
  FAILS(CU(cuMemcpyHtoD)(words, source.data(), 4), INVALID_VALUE);
  FAILS(CU(cuMemAlloc)(&words, size_t{1} << 60), OUT_OF_MEMORY);
}

TEST_F(Driver, KernelsReachEveryKindOfMemory) {
  const auto use = [&](CUdeviceptr pointer, unsigned type, unsigned managed) {
    OK(CU(cuMemsetD32)(pointer, 1, 1));
    OK(launch("add", {2, 1, 1, 3, 1, 1}, pointer, 1));
    OK(CU(cuMemcpy)(words, pointer, 4));
    OK(CU(cuPointerGetAttribute)(reinterpret_cast<void*>(words + 4), CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                                 pointer + 1));
    OK(CU(cuPointerGetAttribute)(reinterpret_cast<void*>(words + 8), CU_POINTER_ATTRIBUTE_IS_MANAGED,
                                 pointer));
    EXPECT_THAT(read(), ElementsAre(7, type, managed, 0));
  };
  CUdeviceptr pointer = 0;
  OK(CU(cuMemAllocManaged)(&pointer, 4, CU_MEM_ATTACH_GLOBAL));
  use(pointer, CU_MEMORYTYPE_DEVICE, 1);
  OK(CU(cuMemAllocAsync)(&pointer, 4, nullptr));
  use(pointer, CU_MEMORYTYPE_DEVICE, 0);
  OK(CU(cuMemFreeAsync)(pointer, nullptr));

  unsigned own = 0;
  OK(CU(cuMemHostRegister)(&own, sizeof own, 0));
  FAILS(CU(cuMemHostRegister)(&own, sizeof own, 0), HOST_MEMORY_ALREADY_REGISTERED);
  OK(CU(cuMemHostGetDevicePointer)(&pointer, &own, 0));
  use(pointer, CU_MEMORYTYPE_HOST, 0);
  OK(CU(cuMemHostUnregister)(&own));
  FAILS(CU(cuMemHostUnregister)(&own), HOST_MEMORY_NOT_REGISTERED);

  // Every context reaches pinned memory, until its owner is destroyed.
  CUcontext owner = nullptr;
  OK(CU(cuCtxCreate)(&owner, nullptr, 0, 0));
  OK(CU(cuMemAllocHost)(reinterpret_cast<void**>(&pointer), 4));
  OK(CU(cuCtxPopCurrent)(nullptr));
  use(pointer, CU_MEMORYTYPE_HOST, 0);
  OK(CU(cuCtxDestroy)(owner));
  OK(launch("add", {1, 1, 1, 1, 1, 1}, pointer, 1));
  FAILS(CU(cuCtxSynchronize)(), ILLEGAL_ADDRESS);
}

TEST_F(Driver, StreamsKeepTheirOrder) {
  CUstream stream = nullptr;
  std::array<CUevent, 2> events{};
  float time = -1;
  OK(CU(cuStreamCreate)(&stream, CU_STREAM_NON_BLOCKING));
  for (CUevent& event : events) OK(CU(cuEventCreate)(&event, 0));
  OK(CU(cuEventRecord)(events[0], stream));
  FAILS(CU(cuEventElapsedTime)(&time, events[0], events[1]), INVALID_HANDLE);
  OK(launch("add", {1, 1, 1, 1, 1, 1, 0, stream}, words, 3));
  void* word = reinterpret_cast<void*>(words);
  OK(CU(cuLaunchHostFunc)(stream, [](void* data) { *static_cast<unsigned*>(data) *= 10; }, word));
  OK(launch("add", {1, 1, 1, 1, 1, 1, 0, stream}, words, 4));
  OK(CU(cuEventRecord)(events[1], stream));
  OK(CU(cuStreamSynchronize)(stream));
  OK(CU(cuEventElapsedTime)(&time, events[0], events[1]));
  EXPECT_GE(time, 0);
  EXPECT_EQ(read()[0], 34);
  OK(CU(cuStreamDestroy)(stream));
  FAILS(CU(cuStreamQuery)(stream), INVALID_HANDLE);
}

TEST_F(Driver, ParametersMayComeInOneBuffer) {
  size_t offset = 0;
  size_t size = 0;
  FAILS(CU(cuFuncGetParamInfo)(function("add"), 2, &offset, &size), INVALID_VALUE);
  OK(CU(cuFuncGetParamInfo)(function("add"), 1, &offset, &size));
  EXPECT_THAT((std::array{offset, size}), ElementsAre(8, 4));

  std::array<CUdeviceptr, 2> buffer{words, 9};
  std::array<void*, 5> extra{CU_LAUNCH_PARAM_BUFFER_POINTER, buffer.data(), CU_LAUNCH_PARAM_BUFFER_SIZE,
                             &size, CU_LAUNCH_PARAM_END};
  FAILS(CU(cuLaunchKernel)(function("add"), 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, extra.data()),
        INVALID_VALUE);
  FAILS(CU(cuLaunchKernel)(function("add"), 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr), INVALID_VALUE);
  size = 12;
  OK(CU(cuLaunchKernel)(function("add"), 1, 2, 3, 1, 2, 1, 0, nullptr, nullptr, extra.data()));
  EXPECT_EQ(read()[0], 9 * 12);
}

TEST_F(Driver, BadLaunchesAreRefusedAndHarmNothing) {
  FAILS(launch("add", 0), INVALID_VALUE);
  FAILS(launch("add", {1, 65536, 1, 1, 1, 1}, words, 1), INVALID_VALUE);
  FAILS(launch("add", {1, 1, 1, 32, 33, 1}, words, 1), INVALID_VALUE);
  FAILS(launch("add", {1, 1, 1, 1, 1, 65}, words, 1), INVALID_VALUE);
  FAILS(launch("at_most_64", 1, 65), INVALID_VALUE);
  OK(launch("at_most_64", {1, 1, 1, 8, 8, 1}, words, 1));
  FAILS(launch("just_8x4", 1, 32), INVALID_VALUE);
  OK(launch("just_8x4", {1, 1, 1, 8, 4, 1}, words, 1));
  FAILS(launch("unknown"), NOT_SUPPORTED);
  EXPECT_THAT(report, HasSubstr("frobnicate"));

  OK(launch("share", 1, 1, 49148, 49152));
  FAILS(launch("share", 1, 1, 0, 49153), INVALID_VALUE);
  constexpr auto dynamic = CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
  FAILS(CU(cuFuncSetAttribute)(function("share"), dynamic, 232449), INVALID_VALUE);
  OK(CU(cuFuncSetAttribute)(function("share"), dynamic, 232448));
  OK(launch("share", 1, 1, 232444, 232448));
  EXPECT_EQ(read()[0], 0);
}

TEST_F(Driver, ClustersDivideTheGrid) {
  FAILS(launch("cluster_size", 4), INVALID_CLUSTER_SIZE);
  FAILS(launch_clusters("cluster_size", 4, 3), INVALID_CLUSTER_SIZE);
  FAILS(launch_clusters("cluster_size", 32, 16), INVALID_CLUSTER_SIZE);
  OK(CU(cuFuncSetAttribute)(function("cluster_size"), CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED,
                            1));
  OK(launch_clusters("cluster_size", 32, 16));
  FAILS(launch("pairs", 3), INVALID_CLUSTER_SIZE);
  FAILS(launch_clusters("pairs", 4, 4), INVALID_CLUSTER_SIZE);
  OK(launch("pairs", 4));
  EXPECT_EQ(read()[0], 16);
}

TEST_F(Driver, ACooperativeGridMustFitTheDevice) {
  int blocks = 0;
  int threads = 0;
  OK(CU(cuOccupancyMaxActiveBlocksPerMultiprocessor)(&blocks, function("add"), 32, 40000));
  EXPECT_EQ(blocks, 5);
  OK(CU(cuOccupancyMaxPotentialBlockSize)(&blocks, &threads, function("add"), nullptr, 0, 300));
  EXPECT_EQ(threads, 256);
  unsigned n = 1;
  std::array<void*, 2> parameters{&words, &n};
  const auto together = [&](unsigned grid) {
    return CU(cuLaunchCooperativeKernel)(function("add"), grid, 1, 1, threads, 1, 1, 0, nullptr,
                                         parameters.data());
  };
  FAILS(together(blocks + 1), COOPERATIVE_LAUNCH_TOO_LARGE);
  OK(together(blocks));
  EXPECT_EQ(read()[0], blocks * threads);
}

TEST_F(Driver, AFaultComesAtTheNextWaitAndStays) {
  OK(launch("stop"));
  EXPECT_THAT(report, HasSubstr("stop"));
  OK(launch("add"));
  CUresult seen = CUDA_SUCCESS;
  OK(CU(cuStreamAddCallback)(
      nullptr, [](CUstream, CUresult status, void* to) { *static_cast<CUresult*>(to) = status; }, &seen, 0));
  FAILS(seen, LAUNCH_FAILED);
  FAILS(CU(cuCtxSynchronize)(), LAUNCH_FAILED);
  EXPECT_EQ(*reinterpret_cast<unsigned*>(words), 0);
  FAILS(CU(cuMemAlloc)(&words, 4), LAUNCH_FAILED);
  FAILS(CU(cuCtxSynchronize)(), LAUNCH_FAILED);

  reopen();
  OK(launch("add", {1, 1, 1, 1, 1, 1}, words + 16, 1));
  FAILS(CU(cuMemcpyDtoH)(&seen, words, 4), ILLEGAL_ADDRESS);
  reopen();
  OK(launch("add", {1, 1, 1, 1, 1, 1}, words + 1, 1));
  FAILS(CU(cuStreamSynchronize)(nullptr), MISALIGNED_ADDRESS);
}

TEST_F(Driver, TheEnvironmentTurnsOnChecks) {
  OK(launch("share", 1, 64, 0, 4));
  OK(CU(cuCtxSynchronize)());
  reopen("OXIDE_EMULATOR_RACES", "1");
  OK(launch("share", 1, 64, 0, 4));
  FAILS(CU(cuCtxSynchronize)(), LAUNCH_FAILED);
  EXPECT_THAT(report, HasSubstr("race"));

  reopen("OXIDE_EMULATOR_TIMEOUT", "0.05");
  OK(launch("spin"));
  FAILS(CU(cuCtxSynchronize)(), LAUNCH_TIMEOUT);
}

TEST_F(Driver, ThreadsShareAContext) {
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      OK(CU(cuCtxSetCurrent)(context));
      for (int i = 0; i < 50; ++i) {
        CUdeviceptr scratch = 0;
        OK(CU(cuMemAlloc)(&scratch, 64));
        OK(launch("add", 2, 32));
        OK(CU(cuMemFree)(scratch));
      }
    });
  }
  threads.clear();
  EXPECT_EQ(read()[0], 4 * 50 * 64);
}

TEST_F(Driver, AForkedChildLaunchesAndReportsToStderr) {
  OK(launch("add", 8));
  const auto child = [&] {
    set_reporter(nullptr, nullptr);
    launch("add", 8);
    const unsigned sum = read()[0];
    launch("stop");
    std::_Exit(sum);
  };
  EXPECT_EXIT(child(), testing::ExitedWithCode(16), "oxide-emulator: .*stop");
}

TEST_F(Driver, AnEndlessKernelCanBeStopped) {
  const auto press_ctrl_c = [] { kill(getpid(), SIGINT); };
  const auto with_no_handler = [&] {
    std::signal(SIGINT, SIG_DFL);
    during_endless_kernel(press_ctrl_c);
  };
  EXPECT_EXIT(with_no_handler(), testing::KilledBySignal(SIGINT), "");

  static std::atomic<int> handled;
  handled = 0;
  const auto handler = +[](int) { ++handled; };
  const auto before = std::signal(SIGINT, handler);
  during_endless_kernel(press_ctrl_c);
  EXPECT_EQ(std::signal(SIGINT, before), handler);
  EXPECT_EQ(handled, 1);
  FAILS(CU(cuCtxSynchronize)(), LAUNCH_FAILED);

  reopen();
  during_endless_kernel([&] { OK(CU(cuCtxDestroy)(context)); });
  FAILS(CU(cuCtxSynchronize)(), CONTEXT_IS_DESTROYED);
}

}  // namespace
