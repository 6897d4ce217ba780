// A buffer, read from its part of the config. Every function throws ConfigError.
#pragma once

#include <filesystem>
#include <optional>
#include <oxide/plugin.hpp>

#include "data/difference.hpp"
#include "data/types.hpp"

namespace oxide::launch {

struct Buffer {
  std::string name;
  Value spec;
  Type element;
  Shape shape;
  Bytes initial;
  std::optional<Bytes> expected;
  Tolerance tolerance;
  double outliers = 0;  ///< The fraction of its elements that may miss the tolerance.
  std::optional<std::uint64_t> seed;
  std::filesystem::path save;
  bool blank = false;     ///< It starts with no data, so it is there to be written.
  bool writable = false;  ///< Some parameter's type lets a kernel write it.
  bool compare = true;
  bool may_be_unwritten = false;
  bool is_global = false;      ///< It is a static of each contestant's module.
  bool keeps_content = false;  ///< It starts as the module has it, and `initial` gives only its size.

  std::uint64_t count() const { return element_count(shape); }
  /// Whether the config asks about its final content.
  bool is_result() const { return expected.has_value() || !save.empty(); }
};

/// How many of a generated buffer's elements to make. One is enough to check it, on a machine that may lack
/// the memory to launch it.
enum class Generate : std::uint8_t { all, one };

/// Whether an argument is surely meant as a buffer, judged without a signature.
bool names_npy_file(Value argument);

/// The rules that hold for any element type. One that `is_sized` by its type needs no content, and no
/// `count`.
void check_buffer(Value spec, const std::filesystem::path& config_dir, bool is_sized = false);

/// `spec` has passed check_buffer, and is not just the name of another buffer.
Buffer make_buffer(const std::string& name, const Type& element, Value spec, Generate generate,
                   std::optional<std::uint64_t> fixed_count = {});

}  // namespace oxide::launch
