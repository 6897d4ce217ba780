#include "plan/buffer.hpp"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <oxide/support/files.hpp>
#include <oxide/support/text.hpp>

#include "data/bulk.hpp"
#include "data/encode.hpp"
#include "data/generators.hpp"
#include "data/npy.hpp"
#include "data/scalars.hpp"
#include "plan/options.hpp"

namespace oxide::launch {
namespace {

namespace fs = std::filesystem;

constexpr std::array sources{"file", "values", "zeros", "random", "iota", "fill", "buffer"};

bool is_path(Value value) {
  return value.present() &&
         (value.raw()->type == OXIDE_TYPE_INPUT_PATH || value.raw()->type == OXIDE_TYPE_OUTPUT_PATH);
}

bool is_npy_name(Value value) {
  return value.is_scalar() && value.text().ends_with(".npy");
}

bool is_number_or_flag(Value value) {
  const std::string text = value.text();
  if (text == "true" || text == "false") return true;
  try {
    parse_f64(value);
    return true;
  } catch (const ConfigError&) {
    return false;
  }
}

Shape parse_shape(Value value) {
  Shape shape;
  for (const Value& extent : value.is_list() ? value.items() : std::vector{value})
    shape.push_back(parse_u64(extent));
  return shape;
}

double parse_tolerance(Value value) {
  const double number = parse_f64(value);
  if (!std::isfinite(number) || number < 0) {
    throw ConfigError(value, concat("`", value.key(), "` must be finite and not negative"));
  }
  return number;
}

double parse_outliers(Value value) {
  const double fraction = parse_f64(value);
  if (!(fraction >= 0 && fraction < 1)) {
    throw ConfigError(value, "`outliers` must be a fraction of the elements, from 0 to below 1",
                      "for one in a thousand, write 0.001");
  }
  return fraction;
}

void check_keys(Value spec) {
  const std::vector<std::string> keys = names_of(buffer_options());
  for (const Value& item : spec.items()) {
    const std::string key = item.key();
    if (std::ranges::find(keys, key) == keys.end()) {
      throw ConfigError(item, concat("a buffer has no key `", key, "`"), suggest(key, keys, "keys"));
    }
    if (key == "zeros" || key == "random" || key == "iota" || key == "count") parse_shape(item);
    if (key == "rtol" || key == "atol") parse_tolerance(item);
    if (key == "ulp") parse_u64(item);
    if (key == "outliers") parse_outliers(item);
    if (key == "compare" || key == "may_be_unwritten") parse_bool(item);
    if (key == "values" && !item.is_list()) throw ConfigError(item, "`values` must be a list");
    if (spec["buffer"].present() && key != "buffer" && key != "fields") {
      throw ConfigError(item, concat("`", key, "` cannot go with `buffer`"),
                        "move it to that entry of `buffers`");
    }
  }
}

void check_source(Value spec, bool is_sized) {
  std::string found;
  for (const char* source : sources) {
    if (!spec[source].present()) continue;
    if (!found.empty()) {
      throw ConfigError(spec[source], concat("a buffer cannot have both `", found, "` and `", source, "`"),
                        "keep one");
    }
    found = source;
  }
  const Value expect = spec["expect"];
  if (found.empty() && !is_sized && !expect.is_list() && !is_path(expect) && !is_npy_name(expect)) {
    throw ConfigError(spec, "this buffer has no content",
                      "add one of file, values, zeros, random, iota or fill");
  }
  for (const auto& [key, source] : {std::pair{"seed", "random"},
                                    {"min", "random"},
                                    {"max", "random"},
                                    {"start", "iota"},
                                    {"step", "iota"},
                                    {"count", "fill"}}) {
    if (spec[key].present() && found != source) {
      throw ConfigError(spec[key], concat("`", key, "` only goes with `", source, "`"));
    }
  }
  if (found == "fill" && !is_sized && !spec["count"].present())
    throw ConfigError(spec["fill"], "`fill` needs a `count`");
}

// A map that the engine could not read as a buffer arrives as plain text, with its paths unresolved.
void check_paths(Value spec, const fs::path& config_dir) {
  const auto unresolved = [](Value path) { return path.present() && !is_path(path); };
  // Beside another path, an `expect` that is neither a number nor a file is what the engine could not read.
  const bool has_path = spec["file"].present() || spec["save"].present();
  const Value given = spec["expect"];
  const bool names_file = is_npy_name(given) || (has_path && given.is_scalar() && !is_number_or_flag(given));
  const Value expect = names_file ? given : Value();
  for (const Value& input : {spec["file"], expect}) {
    if (unresolved(input) && input.is_scalar() && !fs::exists(config_dir / input.text())) {
      throw ConfigError(input, describe(input) + " does not exist",
                        concat("it was looked for at ", (config_dir / input.text()).string()));
    }
  }
  for (const Value& path : {spec["file"], expect, spec["save"]}) {
    if (unresolved(path)) {
      throw ConfigError(path, concat("`", path.key(), "` cannot name a file here"),
                        "declare the buffer under `buffers`, and write its name in its place");
    }
  }
}

Elements read_elements(const Type& element, Value path) {
  // A device may never end, and a pipe cannot be read for each contestant.
  if (std::error_code ignored; fs::exists(path.path(), ignored) && !fs::is_regular_file(path.path(), ignored))
    throw ConfigError(path, concat(path.path().string(), " is not a regular file"), "name a .npy file");
  Bytes file = read_file(path.path());
  try {
    return from_npy(element, std::move(file));
  } catch (const Error& error) {
    throw ConfigError(path, concat(path.path().filename().string(), " ", error.what()), error.fix());
  }
}

// Lists of scalars may be nested, as the rows of a matrix are.
Elements listed_elements(const Type& element, Value list) {
  const std::vector<Value> items = list.items();
  Elements all{{items.size()}, {}};
  if (!is_scalar(element) || items.empty() || !items[0].is_list()) {
    for (const Value& item : items) all.bytes += encode(element, item);
    return all;
  }
  std::optional<Shape> row_shape;
  for (const Value& item : items) {
    const Elements row = listed_elements(element, item);
    if (!item.is_list() || row.shape != row_shape.value_or(row.shape)) {
      throw ConfigError(item, "this row differs in length from the first");
    }
    row_shape = row.shape;
    all.bytes += row.bytes;
  }
  all.shape.insert(all.shape.end(), row_shape->begin(), row_shape->end());
  return all;
}

Shape affordable_shape(const Type& element, Value size) {
  Shape shape = parse_shape(size);
  auto bytes = static_cast<double>(std::max<std::uint64_t>(element.size, 1));
  for (const std::uint64_t extent : shape) bytes *= static_cast<double>(extent);
  if (bytes > static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE))) {
    throw ConfigError(size,
                      concat("this buffer needs ", bytes / 1e9, " GB, more than this machine's memory"));
  }
  return shape;
}

std::uint64_t count_to_make(const Shape& shape, Generate generate) {
  return generate == Generate::all ? element_count(shape) : 1;
}

std::optional<Elements> content(const std::string& name, const Type& element, Value spec, Generate generate) {
  if (spec.is_list()) return listed_elements(element, spec);
  if (spec["values"].present()) return listed_elements(element, spec["values"]);
  if (spec["file"].present()) return read_elements(element, spec["file"]);
  for (const std::string_view key : {"zeros", "random", "iota", "count"}) {
    if (!spec[key].present()) continue;
    const Shape shape =
        generate == Generate::all ? affordable_shape(element, spec[key]) : parse_shape(spec[key]);
    const std::uint64_t count = count_to_make(shape, generate);
    if (key == "random") return Elements{shape, random_elements(element, count, spec, name)};
    if (key == "iota") return Elements{shape, iota_elements(element, count, spec)};
    if (key == "count") return Elements{shape, repeated(encode(element, spec["fill"]), count)};
    return Elements{shape, zeroed(count * element.size)};
  }
  return std::nullopt;
}

Elements expectation(const Type& element, Value expect, const std::optional<Elements>& initial,
                     Generate generate) {
  if (is_path(expect)) return read_elements(element, expect);
  if (expect.is_list()) return listed_elements(element, expect);
  return {initial->shape, repeated(encode(element, expect), count_to_make(initial->shape, generate))};
}

}  // namespace

bool names_npy_file(Value argument) {
  return argument.is_map() && std::ranges::any_of(argument.items(), is_npy_name);
}

void check_buffer(Value spec, const fs::path& config_dir, bool is_sized) {
  if (!spec.is_map()) return;
  check_keys(spec);
  check_source(spec, is_sized);
  check_paths(spec, config_dir);
}

Buffer make_buffer(const std::string& name, const Type& element, Value spec, Generate generate,
                   std::optional<std::uint64_t> fixed_count) {
  Buffer buffer{.name = name, .spec = spec, .element = element};
  std::optional<Elements> initial = content(name, element, spec, generate);
  if (!initial && fixed_count) {
    buffer.keeps_content = !spec["fill"].present();
    const Bytes each = buffer.keeps_content ? Bytes(element.size, '\0') : encode(element, spec["fill"]);
    initial = Elements{{*fixed_count}, repeated(each, *fixed_count)};
  }
  buffer.blank = !initial || spec["zeros"].present() || spec["fill"].present();
  if (const Value expect = spec["expect"]; expect.present()) {
    Elements expected = expectation(element, expect, initial, generate);
    if (!initial) initial = Elements{expected.shape, zeroed(expected.bytes.size())};
    if (element_count(expected.shape) != element_count(initial->shape)) {
      throw ConfigError(expect,
                        concat("`expect` has ", element_count(expected.shape), " elements, but `", name,
                               "` has ", element_count(initial->shape)),
                        "give both the same length");
    }
    buffer.expected = std::move(expected.bytes);
  }
  buffer.shape = std::move(initial->shape);
  buffer.initial = std::move(initial->bytes);
  if (spec["rtol"].present()) buffer.tolerance.rtol = parse_tolerance(spec["rtol"]);
  if (spec["atol"].present()) buffer.tolerance.atol = parse_tolerance(spec["atol"]);
  if (spec["ulp"].present()) buffer.tolerance.ulp = parse_u64(spec["ulp"]);
  if (spec["outliers"].present()) buffer.outliers = parse_outliers(spec["outliers"]);
  if (spec["random"].present()) buffer.seed = random_seed(spec, name);
  if (spec["save"].present()) buffer.save = spec["save"].path();
  if (spec["compare"].present()) buffer.compare = parse_bool(spec["compare"]);
  if (spec["may_be_unwritten"].present()) buffer.may_be_unwritten = parse_bool(spec["may_be_unwritten"]);
  return buffer;
}

}  // namespace oxide::launch
