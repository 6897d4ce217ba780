// Any file gives an Error, or whole elements that survive being saved and read again.
#include <cstdlib>
#include <oxide/plugin.hpp>

#include "data/npy.hpp"
#include "data/npy_file.hpp"

namespace oxide::launch {
namespace {

Type array_of(const Type& element, std::uint64_t count) {
  return {.name = "array",
          .kind = Kind::array,
          .size = element.size * count,
          .count = count,
          .element = {element}};
}

Type struct_of(std::uint64_t size, std::vector<Field> fields) {
  return {.name = "struct", .kind = Kind::structure, .size = size, .fields = std::move(fields)};
}

std::vector<Type> element_types() {
  const Type u8{"u8", Kind::unsigned_integer, 1};
  const Type i32{"i32", Kind::signed_integer, 4};
  const Type f32{"f32", Kind::floating, 4};
  const Type padded = struct_of(12, {{"a", 8, u8}, {"b", 0, array_of(f32, 2)}});
  return {u8,
          i32,
          f32,
          padded,
          {"bool", Kind::boolean, 1},
          {"char", Kind::character, 4},
          {"f16", Kind::floating, 2},
          {"f64", Kind::floating, 8},
          {"u128", Kind::unsigned_integer, 16},
          {"enum", Kind::enumeration, 3},
          array_of(array_of(i32, 3), 2),
          struct_of(4, {{"0", 0, f32}, {"1", 4, struct_of(0, {})}}),
          struct_of(8, {{"0", 4, f32}, {"1", 0, f32}}),
          struct_of(16, {{"a", 0, padded}, {"b", 12, i32}})};
}

void read_as(const Type& element, const Bytes& file) {
  Elements read;
  try {
    read = from_npy(element, file);
  } catch (const Error&) {
    return;
  }
  if (read.bytes.size() != element_count(read.shape) * element.size) std::abort();
  if (from_npy(element, to_npy(element, read.shape, read.bytes)).bytes != read.bytes) std::abort();
}

/// Returns the complaint about the container, if there is one.
std::string read(const Bytes& file) {
  static const std::vector<Type> types = element_types();
  try {
    parse_npy(file);
  } catch (const Error& error) {
    return error.what();
  }
  for (const Type& type : types) read_as(type, file);
  return "";
}

// A changed header seldom has its stated length, or describes the data that follows.
void read_mended(Bytes file) {
  const std::size_t start = file.size() > 6 && file[6] == 1 ? 10 : 12;
  const std::size_t end = file.find('\n', start);
  if (end == Bytes::npos) return;
  for (std::size_t i = 8; i < start; ++i) file[i] = static_cast<char>((end + 1 - start) >> (8 * (i - 8)));
  const std::string complaint = read(file);
  // If it is about the size, it ends with the right one.
  const std::string size = complaint.substr(complaint.find_last_not_of("0123456789") + 1);
  if (size.empty() || size.size() > 3) return;
  file.resize(end + 1 + std::stoul(size), '\1');
  read(file);
}

}  // namespace
}  // namespace oxide::launch

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string file(reinterpret_cast<const char*>(data), size);
  if (!oxide::launch::read(file).empty()) oxide::launch::read_mended(file);
  return 0;
}
