// Our declarations against NVIDIA's.
#include <gmock/gmock.h>

#include <cstdio>
#include <set>
#include <type_traits>

#include "driver/types.hpp"
#include "library.hpp"

// Also gives the signatures of earlier releases. Some that we do not export use types that cuda.h hides.
using CUdeviceptr_v1 = unsigned;
struct CUDA_MEMCPY2D_v1;
struct CUDA_MEMCPY3D_v1;
struct CUDA_ARRAY_DESCRIPTOR_v1;
struct CUDA_ARRAY3D_DESCRIPTOR_v1;
#define __CUDA_API_VERSION_INTERNAL
#include <cudaTypedefs.h>

namespace oxide::emulator::driver {
namespace {

template <class Ours, class Theirs>
constexpr bool same_abi();

template <class R, class... A, class S, class... B>
constexpr bool same_signature(R (*)(A...), S (*)(B...)) {
  return same_abi<R, S>() && (same_abi<A, B>() && ...);
}

template <class Ours, class Theirs>
constexpr bool same_abi() {
  using Pointee = std::remove_pointer_t<Ours>;
  if constexpr (std::is_void_v<Ours> || std::is_void_v<Theirs>) {
    return std::is_void_v<Ours>;
  } else if constexpr (std::is_same_v<Ours, Handle>) {
    return std::is_pointer_v<Theirs> && std::is_class_v<std::remove_pointer_t<Theirs>>;
  } else if constexpr (std::is_function_v<Pointee>) {
    return same_signature(Ours{}, Theirs{});
  } else if constexpr (std::is_pointer_v<Ours>) {
    return std::is_pointer_v<Theirs> && same_abi<Pointee, std::remove_pointer_t<Theirs>>();
  } else {
    return sizeof(Ours) == sizeof(Theirs) && std::is_class_v<Ours> == std::is_class_v<Theirs> &&
           std::is_floating_point_v<Ours> == std::is_floating_point_v<Theirs> && !std::is_pointer_v<Theirs>;
  }
}

static_assert(!same_abi<Result (*)(int*), CUresult (*)(size_t*)>());

#define OXIDE_ENTRY(name, suffix, since, twin, parameters) \
  static_assert(same_abi<Result(*) parameters, PFN_##name##_v##since>(), #name);
#include "driver/entry_points.inc"
#undef OXIDE_ENTRY

#define OXIDE_ERROR(name, nvidia_name, code, meaning) static_assert(code == nvidia_name);
#include "driver/errors.inc"
#undef OXIDE_ERROR

#define OXIDE_CONSTANT(name, nvidia_name, value) static_assert(value == nvidia_name);
#include "driver/constants.inc"
#undef OXIDE_CONSTANT

#define OXIDE_ATTRIBUTE(name, code, value) static_assert(code == CU_DEVICE_ATTRIBUTE_##name);
#include "driver/attributes.inc"
#undef OXIDE_ATTRIBUTE

static_assert(cuda::version <= CUDA_VERSION && cuda::device_attribute_count <= CU_DEVICE_ATTRIBUTE_MAX);
static_assert(sizeof(LaunchAttribute) == sizeof(CUlaunchAttribute));
static_assert(offsetof(LaunchAttribute, value) == offsetof(CUlaunchAttribute, value));
static_assert(offsetof(LaunchConfig, stream) == offsetof(CUlaunchConfig, hStream));
static_assert(offsetof(LaunchConfig, attribute_count) == offsetof(CUlaunchConfig, numAttrs));
static_assert(offsetof(Copy2D, to.pitch) == offsetof(CUDA_MEMCPY2D, dstPitch));
static_assert(offsetof(Copy3D, to.device) == offsetof(CUDA_MEMCPY3D, dstDevice));
static_assert(offsetof(Copy3D, to.height) == offsetof(CUDA_MEMCPY3D, dstHeight));

struct Entry {
  std::string name;
  std::string suffix;
  int since;
  std::string twin;
  std::string header_name;  ///< What cuda.h makes of `name`.
};

const Entry entries[] = {
#define OXIDE_ENTRY(name, suffix, since, twin, parameters) {#name, #suffix, since, #twin, TEXT_OF(name)},
#include "driver/entry_points.inc"
#undef OXIDE_ENTRY
};

TEST(Header, TheLibraryExportsTheEntryPointsAndNothingElse) {
  std::set<std::string> wanted{"oxide_emulator_set_reporter"};
  for (const Entry& entry : entries) {
    wanted.insert({entry.header_name, entry.name + entry.suffix, entry.name + entry.suffix + entry.twin});
  }
  std::set<std::string> exported;
  FILE* list =
      popen("nm -D --defined-only -j '" EMULATOR_LIBRARY "'", "r");  // NOLINT(bugprone-command-processor)
  for (std::array<char, 1024> name{}; std::fscanf(list, "%1023s", name.data()) == 1;)
    exported.insert(name.data());
  ASSERT_EQ(pclose(list), 0);
  EXPECT_EQ(exported, wanted);
}

TEST(Header, EachVersionIsFoundByTheReleaseThatBroughtIt) {
  void* address = nullptr;
  CUdriverProcAddressQueryResult status{};
  for (const Entry& entry : entries) {
    CU(cuGetProcAddress)(entry.name.c_str(), &address, entry.since, 0, &status);
    EXPECT_EQ(address, symbol(entry.name + entry.suffix)) << entry.name;
    EXPECT_EQ(status, CU_GET_PROC_ADDRESS_SUCCESS);
  }
  EXPECT_EQ(CU(cuGetProcAddress)("cuGraphLaunch", &address, 13000, 0, &status), CUDA_SUCCESS);
  EXPECT_EQ(address, nullptr);
  EXPECT_EQ(status, CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND);
  CU(cuGetProcAddress)("cuLaunchKernelEx", &address, 11000, 0, &status);
  EXPECT_EQ(status, CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT);
}

template <class T>
T wild() {
  if constexpr (std::is_same_v<T, Handle>) return Handle{0xbad0};
  return T{};
}

template <class... A>
void call_badly(Result (*function)(A...)) {
  const char* name = nullptr;
  for (const Result result : {function(A{}...), function(wild<A>()...)}) {
    if (CU(cuGetErrorName)(static_cast<CUresult>(result), &name) != CUDA_SUCCESS) std::abort();
  }
}

void call_all_badly() {
  const auto start_afresh = [] {
    CUcontext context = nullptr;
    if (CU(cuInit)(0) != CUDA_SUCCESS || CU(cuCtxCreate)(&context, nullptr, 0, 0) != CUDA_SUCCESS)
      std::abort();
  };
#define OXIDE_ENTRY(name, suffix, since, twin, parameters) \
  start_afresh();                                          \
  call_badly(reinterpret_cast<Result(*) parameters>(symbol(#name #suffix)));
#include "driver/entry_points.inc"
#undef OXIDE_ENTRY
  std::_Exit(0);
}

TEST(Header, NullPointersAndWildHandlesCrashNothing) {
  EXPECT_EXIT(call_all_badly(), testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace oxide::emulator::driver
