#include "plan/options.hpp"

namespace oxide::launch {
namespace {

Option of(std::uint32_t type, std::vector<Option> children = {}) {
  return {.type = type, .children = std::move(children)};
}

Option named(std::string name, Option form, std::string help) {
  form.name = std::move(name);
  form.help = std::move(help);
  return form;
}

Option any_list() {
  return of(OXIDE_TYPE_LIST, {of(OXIDE_TYPE_ANY)});
}

Option extents() {
  return of(OXIDE_TYPE_ONE_OF, {of(OXIDE_TYPE_INTEGER), of(OXIDE_TYPE_LIST, {of(OXIDE_TYPE_INTEGER)})});
}

// Text too, since a 128-bit integer is no number to the engine.
Option wide_number() {
  return of(OXIDE_TYPE_ONE_OF, {of(OXIDE_TYPE_NUMBER), of(OXIDE_TYPE_STRING)});
}

// A struct may have the keys of a buffer, so only the signature tells which a map is. For that reason no key
// of a buffer has a default.
Option argument() {
  return of(OXIDE_TYPE_ONE_OF, {of(OXIDE_TYPE_STRING), any_list(), of(OXIDE_TYPE_RECORD, buffer_options()),
                                of(OXIDE_TYPE_MAP, {of(OXIDE_TYPE_ANY)})});
}

}  // namespace

std::vector<Option> launch_options() {
  return {
      {"kernel", OXIDE_TYPE_STRING, "the kernel to launch"},
      named("threads", extents(), "threads in 1 to 3 dimensions, rounded up to whole blocks and clusters"),
      named("grid", extents(), "blocks in 1 to 3 dimensions, in place of `threads`"),
      named("block", extents(), "threads in a block; with `threads`, 256, [16, 16] or [8, 8, 4] unless set"),
      named("cluster", extents(), "blocks in a cluster; that of the kernel's `#[cluster_launch]` unless set"),
      {"cooperative", OXIDE_TYPE_BOOL, "true to run all blocks at once, as `#[cooperative_launch]` does"},
      {"shared_bytes", OXIDE_TYPE_INTEGER, "dynamic shared memory of a block"},
      named("args", of(OXIDE_TYPE_MAP, {argument()}),
            "a value, a buffer or the name of one of `buffers` for each parameter, by its Rust name"),
  };
}

std::vector<Option> buffer_options() {
  return {
      {"file", OXIDE_TYPE_INPUT_PATH, "content: a .npy file"},
      named("values", any_list(), "content: these elements"),
      named("zeros", extents(), "content: this many zeroed elements"),
      named("random", extents(), "content: this many random elements"),
      named("iota", extents(), "content: this many elements that count up"),
      {"fill", OXIDE_TYPE_ANY, "content: `count` copies of this value"},
      named("count", extents(), "how many elements `fill` makes"),
      named("seed", wide_number(), "of `random`; a hash of the buffer's name unless set"),
      named("min", wide_number(), "the least `random` number; 0 for floats unless set"),
      named("max", wide_number(), "the greatest `random` number; 1 for floats unless set"),
      named("start", wide_number(), "the first number of `iota`; 0 unless set"),
      named("step", wide_number(), "between the numbers of `iota`; 1 unless set"),
      named("expect",
            of(OXIDE_TYPE_ONE_OF,
               {of(OXIDE_TYPE_NUMBER), of(OXIDE_TYPE_BOOL), of(OXIDE_TYPE_INPUT_PATH), any_list()}),
            "what it must hold at the end: a .npy file, a list, or one value for every element"),
      {"rtol", OXIDE_TYPE_NUMBER,
       "relative tolerance of floats; 1e-3 for f16, 1e-5 for f32 and 1e-12 for f64 unless set"},
      {"atol", OXIDE_TYPE_NUMBER, "absolute tolerance of floats; 0 unless set"},
      {"ulp", OXIDE_TYPE_INTEGER,
       "tolerance of floats in units in the last place; makes `rtol` 0 unless that is set"},
      {"outliers", OXIDE_TYPE_NUMBER, "the fraction of elements that may miss the tolerance; 0 unless set"},
      {"save", OXIDE_TYPE_OUTPUT_PATH, "the .npy file to write what it holds at the end"},
      {"compare", OXIDE_TYPE_BOOL, "false if contestants may differ in this buffer"},
      {"may_be_unwritten", OXIDE_TYPE_BOOL, "true if the kernel need not write this buffer"},
      {"buffer", OXIDE_TYPE_STRING, "the name of one of `buffers`, in place of content"},
      {"fields", OXIDE_TYPE_ANY, "the other fields of a slice, such as a row width"},
  };
}

std::vector<Option> stage_options() {
  std::vector<Option> options = launch_options();
  options.insert(
      options.end(),
      {
          named("buffers",
                of(OXIDE_TYPE_MAP,
                   {of(OXIDE_TYPE_ONE_OF, {of(OXIDE_TYPE_RECORD, buffer_options()), any_list()})}),
                "buffers that arguments refer to by name"),
          named("globals", of(OXIDE_TYPE_MAP, {argument()}),
                "a value or a buffer for `#[constant]` and mutable statics, by their Rust names"),
          named("launches", of(OXIDE_TYPE_LIST, {of(OXIDE_TYPE_RECORD, launch_options())}),
                "several launches in a row, in place of `kernel`"),
          {"reference", OXIDE_TYPE_STRING,
           "the contestant whose results count as right where there is no `expect`"},
          {"isolate", OXIDE_TYPE_BOOL,
           "false to check all contestants in one process until one faults, which is quicker", "true"},
          {"ptx_fallback", OXIDE_TYPE_BOOL,
           "true to launch the PTX that a cubin was assembled from, if the driver refuses the cubin",
           "false"},
          {"keep_buffers", OXIDE_TYPE_BOOL,
           "whether to write the output `buffers`; unless set, if it is at most 64 MiB or a stage takes it"},
          {"l2",
           OXIDE_TYPE_CHOICE,
           "whether a timed run finds its buffers in the GPU's L2 cache",
           "cold",
           false,
           {"cold", "warm"}},
          {"precision", OXIDE_TYPE_NUMBER, "sampling ends once every ratio is known to within this fraction",
           "0.0025"},
          {"max_seconds", OXIDE_TYPE_NUMBER, "or once it has taken this long", "3"},
          {"samples", OXIDE_TYPE_INTEGER,
           "exactly this many timed runs of each contestant, in place of those two; 0 only checks"},
          {"order_seed", OXIDE_TYPE_INTEGER,
           "of the order in which contestants take turns; a new one each run unless set"},
          {"warmup", OXIDE_TYPE_INTEGER, "untimed runs before the timed ones", "10"},
          {"stack_bytes", OXIDE_TYPE_INTEGER,
           "stack of each thread; unless set, 16384 plus its frames if a kernel recurses or calls "
           "through pointers"},
          {"heap_bytes", OXIDE_TYPE_INTEGER, "the device heap, which all threads share; 8 MiB unless set"},
          {"print_bytes", OXIDE_TYPE_INTEGER,
           "a GPU's buffer for what one launch prints; the driver's size unless set"},
          {"emulator_timeout", OXIDE_TYPE_NUMBER,
           "seconds that one launch may take on the CPU emulator, or 0 for no limit; 60 unless set"},
          {"check_races", OXIDE_TYPE_BOOL, "true to have the CPU emulator look for races on shared memory"},
      });
  return options;
}

}  // namespace oxide::launch
