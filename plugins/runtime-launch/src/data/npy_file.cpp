#include "data/npy_file.hpp"

#include <algorithm>
#include <cstring>
#include <oxide/plugin.hpp>
#include <oxide/support/json.hpp>
#include <oxide/support/text.hpp>

namespace oxide::launch {
namespace {

constexpr std::string_view magic = "\x93NUMPY";

// The header is a Python literal, which differs from JSON only in spelling.
json::value parse_literal(std::string_view literal, bool is_latin1) {
  std::string text;
  char quote = 0;
  for (const char letter : literal) {
    if (quote != 0 ? letter == quote : letter == '\'' || letter == '"') {
      quote = quote != 0 ? '\0' : letter;
      text += '"';
    } else if (const auto code = static_cast<unsigned char>(letter); is_latin1 && code >= 0x80) {
      text += {static_cast<char>(0xC0U | (code >> 6U)), static_cast<char>(code & 0xBFU)};
    } else if (quote != 0) {
      text += letter;
    } else if (letter != 'L') {  // Python 2 wrote 3L.
      const std::size_t at = std::string_view("()TF").find(letter);
      text += at == std::string_view::npos ? letter : "[]tf"[at];
    }
  }
  json::parse_options options;
  options.allow_trailing_commas = true;
  return json::parse(text, {}, options);
}

Shape parse_shape(const json::value& value) {
  Shape shape;
  for (const json::value& extent : value.as_array()) shape.push_back(extent.to_number<std::uint64_t>());
  return shape;
}

Dtype parse_dtype(const json::value& descr) {
  Dtype dtype;
  if (descr.is_string()) {
    std::string text(descr.get_string());
    dtype.big_endian = text.starts_with('>');
    if (text.find_first_of("<>|=") == 0) text.erase(0, 1);
    dtype.kind = text.at(0);
    if (dtype.kind == 'O') throw Error("holds Python objects", "save an array of numbers");
    dtype.size = std::stoull(text.substr(1)) * (dtype.kind == 'U' ? 4 : 1);
    return dtype;
  }
  for (const json::value& entry : descr.as_array()) {
    Dtype member = parse_dtype(entry.at(1));
    member.name = (entry.at(0).is_array() ? entry.at(0).at(1) : entry.at(0)).as_string();
    member.offset = dtype.size;
    if (entry.as_array().size() > 2) member.shape = parse_shape(entry.at(2));
    if (__builtin_add_overflow(dtype.size, element_count({element_count(member.shape), member.size}),
                               &dtype.size)) {
      throw std::overflow_error("dtype");
    }
    if (!member.name.empty()) dtype.members.push_back(std::move(member));
  }
  return dtype;
}

Bytes to_c_order(const Bytes& data, const Shape& shape, std::uint64_t item) {
  Bytes out(data.size(), '\0');
  for (std::uint64_t from = 0; from * item < data.size(); ++from) {
    std::uint64_t to = 0;
    std::uint64_t rest = from;
    for (const std::uint64_t extent : shape) {
      to = to * extent + rest % extent;
      rest /= extent;
    }
    std::memcpy(&out[to * item], &data[from * item], item);
  }
  return out;
}

std::string foreign_file_fix(const Bytes& file) {
  if (file.empty()) return "it is empty: write it with numpy.save";
  if (file.starts_with("PK")) return "it looks like a .npz: write one array with numpy.save";
  if (file.starts_with('\x80')) return "it looks like a pickle: write one array with numpy.save";
  if (file.starts_with("version https://git-lfs")) return "it is a Git LFS pointer: run `git lfs pull`";
  return "write it with numpy.save";
}

std::string print_member(const Dtype& member, const std::string& format) {
  return concat("('", member.name, "', ", format,
                member.shape.empty() ? "" : ", " + print_shape(member.shape), ")");
}

std::string print_descr(const Dtype& dtype) {
  if (dtype.members.empty()) {
    return concat("'", dtype.kind == 'V' || dtype.size == 1 ? '|' : '<', dtype.kind, dtype.size, "'");
  }
  std::vector<std::string> entries;
  std::uint64_t end = 0;
  const auto pad_to = [&](std::uint64_t offset) {
    if (offset > end) entries.push_back(concat("('', '|V", offset - end, "')"));
  };
  for (const Dtype& member : dtype.members) {
    pad_to(member.offset);
    entries.push_back(print_member(member, print_descr(member)));
    end = member.offset + member.size * element_count(member.shape);
  }
  pad_to(dtype.size);
  return "[" + join(entries, ", ") + "]";
}

}  // namespace

std::string Dtype::spelling() const {
  std::vector<std::string> entries;
  entries.reserve(members.size());
  for (const Dtype& member : members) {
    entries.push_back(
        print_member(member, member.members.empty() ? "'" + member.spelling() + "'" : member.spelling()));
  }
  if (!entries.empty()) return "[" + join(entries, ", ") + "]";
  switch (kind) {
    case 'b': return "bool";
    case 'i': return concat("int", 8 * size);
    case 'u': return concat("uint", 8 * size);
    case 'f': return concat("float", 8 * size);
    case 'c': return concat("complex", 8 * size);
    default: return concat(kind, kind == 'U' ? size / 4 : size);
  }
}

NpyArray parse_npy(Bytes file) {
  if (!file.starts_with(magic)) throw Error("is not a .npy file", foreign_file_fix(file));
  if (file.size() < 12) throw Error("ends inside its header");
  const int version = static_cast<unsigned char>(file[6]);
  if (version < 1 || version > 3)
    throw Error(concat("has .npy version ", version, ", and only 1 to 3 are known"));
  const std::size_t start = version == 1 ? 10 : 12;
  std::uint32_t length = 0;
  std::memcpy(&length, &file[8], start - 8);
  if (length > file.size() - start) throw Error("ends inside its header");

  NpyArray array;
  bool fortran_order = false;
  try {
    const json::value header = parse_literal(std::string_view(file).substr(start, length), version < 3);
    array.dtype = parse_dtype(header.at("descr"));
    array.shape = parse_shape(header.at("shape"));
    fortran_order = header.at("fortran_order").as_bool();
  } catch (const Error&) {
    throw;
  } catch (const std::exception&) {
    throw Error("has a damaged header", "write it again with numpy.save");
  }
  file.erase(0, start + length);
  if (const std::uint64_t size = element_count({element_count(array.shape), array.dtype.size});
      size != file.size()) {
    throw Error(concat("has ", file.size(), " bytes of data, but its header describes ", size),
                "write it again with numpy.save");
  }
  array.data = fortran_order ? to_c_order(file, array.shape, array.dtype.size) : std::move(file);
  return array;
}

Bytes print_npy(const Dtype& dtype, const Shape& shape, std::string_view data) {
  std::string header = concat("{'descr': ", print_descr(dtype),
                              ", 'fortran_order': False, 'shape': ", print_shape(shape), ", }");
  const bool plain =
      header.size() < 65000 && std::ranges::all_of(header, [](unsigned char c) { return c < 128; });
  const std::size_t start = plain ? 10 : 12;
  header.append(63 - (start + header.size()) % 64, ' ') += '\n';

  Bytes file(magic);
  file += {plain ? '\1' : '\3', '\0'};
  for (std::size_t i = 0; i < start - 8; ++i) file += static_cast<char>(header.size() >> (8 * i));
  return file.append(header).append(data);
}

std::string print_shape(const Shape& shape) {
  std::vector<std::string> extents;
  for (const std::uint64_t extent : shape) extents.push_back(std::to_string(extent));
  return "(" + join(extents, ", ") + (shape.size() == 1 ? ",)" : ")");
}

}  // namespace oxide::launch
