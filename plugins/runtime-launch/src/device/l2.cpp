#include "device/l2.hpp"

#include <array>
#include <oxide/support/text.hpp>

#include "device/code.hpp"

namespace oxide::launch {
namespace {

// The cache does not evict strictly the oldest line, so its own size would leave some.
constexpr std::uint64_t filler_in_caches = 4;
constexpr std::uint64_t sector_bytes = 32;
constexpr unsigned block_threads = 512;

// Each thread reads a byte of one sector. The store never happens, since no byte equals `never`, but the
// compiler cannot know that and so keeps the load.
constexpr const char* reader_ptx = R"(.version 6.0
.target sm_70
.address_size 64
.visible .entry oxide_read_sectors(.param .u64 start, .param .u64 size, .param .u64 sink, .param .u32 never) {
  .reg .pred outside, found;
  .reg .b32 block, threads, thread, byte, wanted;
  .reg .b64 offset, within, end, address;
  mov.u32 block, %ctaid.x;
  mov.u32 threads, %ntid.x;
  mov.u32 thread, %tid.x;
  cvt.u64.u32 within, thread;
  mad.wide.u32 offset, block, threads, within;
  shl.b64 offset, offset, 5;
  ld.param.u64 end, [size];
  setp.ge.u64 outside, offset, end;
  @outside ret;
  ld.param.u64 address, [start];
  add.u64 address, address, offset;
  ld.global.cg.u8 byte, [address];
  ld.param.u32 wanted, [never];
  setp.eq.u32 found, byte, wanted;
  ld.param.u64 address, [sink];
  @found st.global.u8 [address], byte;
  ret;
}
)";

}  // namespace

L2Cache::L2Cache(const Gpu& gpu)
    : driver_(gpu.driver()), filler_bytes_(filler_in_caches * gpu.attribute(cuda::l2_bytes)) {
  cuda::Handle module = load_module(gpu, {.is_ptx = true, .image = reader_ptx});
  driver_.check(driver_.get_function(&reader_, module, "oxide_read_sectors"),
                "load the kernel that fills L2");
  driver_.check(driver_.allocate(&sink_, 1), "allocate a byte");
}

void L2Cache::allocate_filler() {
  if (const cuda::Result result = driver_.allocate(&filler_, filler_bytes_); result != cuda::success) {
    throw Error(concat("cannot allocate ", filler_bytes_,
                       " bytes to empty the L2 cache with: ", driver_.explain(result)),
                "use smaller buffers, or `l2: warm`");
  }
}

void L2Cache::load(cuda::Address address, std::uint64_t size) const {
  if (size == 0) return;
  constexpr std::uint64_t block_bytes = sector_bytes * block_threads;
  cuda::Address sink = sink_;
  std::uint32_t never = 256;
  std::array<void*, 4> parameters{&address, &size, &sink, &never};
  driver_.check(driver_.launch(reader_, (size + block_bytes - 1) / block_bytes, 1, 1, block_threads, 1, 1, 0,
                               nullptr, parameters.data(), nullptr),
                "fill the L2 cache");
}

}  // namespace oxide::launch
