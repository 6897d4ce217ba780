#include "data/npy.hpp"

#include <algorithm>
#include <cctype>
#include <cstring>
#include <oxide/plugin.hpp>
#include <oxide/support/text.hpp>
#include <span>

#include "data/npy_file.hpp"

namespace oxide::launch {
namespace {

using Extents = std::span<const std::uint64_t>;

std::string member_name(const Field& field) {
  return std::isdigit(static_cast<unsigned char>(field.name[0])) != 0 ? "f" + field.name : field.name;
}

char numpy_kind(const Type& type) {
  if (!is_scalar(type) || type.size > 8) return 'V';
  switch (type.kind) {
    case Kind::boolean: return 'b';
    case Kind::signed_integer: return 'i';
    case Kind::floating: return 'f';
    default: return 'u';
  }
}

// Its `shape` holds the extents of the arrays around the innermost type.
Dtype dtype_of(const Type& type) {
  if (type.kind == Kind::array) {
    Dtype inner = dtype_of(type.element[0]);
    inner.shape.insert(inner.shape.begin(), type.count);
    return inner;
  }
  if (const Field* only = sole_field(type); only != nullptr && only->type.size == type.size) {
    return dtype_of(only->type);
  }
  Dtype dtype{.kind = numpy_kind(type), .size = type.size};
  for (const Field& field : type.fields) {
    if (type.kind != Kind::structure || field.type.size == 0) continue;
    Dtype& member = dtype.members.emplace_back(dtype_of(field.type));
    member.name = member_name(field);
    member.offset = field.offset;
  }
  std::ranges::sort(dtype.members, {}, &Dtype::offset);
  return dtype;
}

/// How the bytes of one element get from the file's layout to rustc's.
class Mapping {
 public:
  /// Whether `extents` items of `dtype`, at `from`, are one `type`, at `to`. Adds nothing if they are not.
  bool add(const Type& type, std::uint64_t to, const Dtype& dtype, Extents extents, std::uint64_t from) {
    if (type.kind == Kind::array) return add_array(type, to, dtype, extents, from);
    if (type.kind != Kind::structure) return extents.empty() && add_leaf(type, to, dtype, from);
    const std::size_t before = moves_.size();
    const auto undo = [&] {
      moves_.resize(before);
      return false;
    };
    const Field* only = sole_field(type);
    return (extents.empty() && add_members(type, to, dtype, from)) || undo() ||
           (only != nullptr && add(only->type, to + only->offset, dtype, extents, from)) || undo() ||
           (extents.size() == 1 && add_row(type, to, dtype, extents[0], from)) || undo();
  }

  /// Whether the file's bytes can be used as they are.
  bool is_identity(std::uint64_t size) const {
    std::uint64_t moved = 0;
    for (const Move& move : moves_) {
      if (move.from != move.to || move.swap) return false;
      moved += move.size;
    }
    return moved == size;
  }

  void apply(const char* from, char* to) const {
    for (const Move& move : moves_) {
      std::memcpy(to + move.to, from + move.from, move.size);
      if (move.swap) std::reverse(to + move.to, to + move.to + move.size);
    }
  }

 private:
  struct Move {
    std::uint64_t from = 0;
    std::uint64_t to = 0;
    std::uint64_t size = 0;
    bool swap = false;
  };

  bool add_leaf(const Type& type, std::uint64_t to, const Dtype& dtype, std::uint64_t from) {
    const char kind = numpy_kind(type);
    const bool fits = dtype.kind == kind || (kind == 'V' && (dtype.kind == 'i' || dtype.kind == 'u')) ||
                      (type.kind == Kind::character && dtype.kind == 'U');
    if (!fits || dtype.size != type.size || !dtype.members.empty()) return false;
    moves_.push_back({from, to, type.size, dtype.big_endian});
    return true;
  }

  bool add_array(const Type& type, std::uint64_t to, const Dtype& dtype, Extents extents,
                 std::uint64_t from) {
    if (extents.empty() || extents[0] != type.count) return false;
    const Type& element = type.element[0];
    const std::uint64_t stride = dtype.size * element_count({extents.begin() + 1, extents.end()});
    for (std::uint64_t i = 0; i < type.count; ++i) {
      if (!add(element, to + i * element.size, dtype, extents.subspan(1), from + i * stride)) return false;
    }
    return true;
  }

  bool add_members(const Type& type, std::uint64_t to, const Dtype& dtype, std::uint64_t from) {
    std::size_t used = 0;
    for (const Field& field : type.fields) {
      if (field.type.size == 0) continue;
      const auto member = std::ranges::find(dtype.members, member_name(field), &Dtype::name);
      if (member == dtype.members.end()) return false;
      if (!add(field.type, to + field.offset, *member, member->shape, from + member->offset)) return false;
      ++used;
    }
    return used == dtype.members.size();
  }

  bool add_row(const Type& type, std::uint64_t to, const Dtype& dtype, std::uint64_t width,
               std::uint64_t from) {
    const std::vector<Leaf> all = leaves(type);
    if (all.size() != width) return false;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (!add_leaf(*all[i].type, to + all[i].offset, dtype, from + i * dtype.size)) return false;
    }
    return true;
  }

  std::vector<Move> moves_;
};

/// Makes each complex number a row of two floats. `shape` is that of the items of `dtype`.
void split_complex(Dtype& dtype, Shape& shape) {
  for (Dtype& member : dtype.members) split_complex(member, member.shape);
  if (dtype.kind != 'c' || dtype.size % 2 != 0) return;
  dtype.kind = 'f';
  dtype.size /= 2;
  shape.push_back(2);
}

Error wrong_type(const Type& element, const NpyArray& array) {
  const Dtype wanted = dtype_of(element);
  const std::string found = concat("holds ", array.dtype.spelling(), " of shape ", print_shape(array.shape),
                                   ", but the buffer's elements are ", element.name);
  std::string shape = "(-1";
  for (const std::uint64_t extent : wanted.shape) shape += concat(", ", extent);
  shape += ")";
  if (array.dtype.kind == 'c') {
    // NumPy's astype would drop the imaginary parts.
    return Error(found, concat("a complex number is a pair of f", 4 * array.dtype.size,
                               "; to pass the parts as numbers, save it with .view('float",
                               4 * array.dtype.size, "')"));
  }
  if (wanted.spelling() == array.dtype.spelling())
    return Error(found, concat("save it with .reshape", shape));
  const std::string dtype = wanted.members.empty() ? "'" + wanted.spelling() + "'" : wanted.spelling();
  return Error(found,
               concat("save it with .astype(", dtype, ")", wanted.shape.empty() ? "" : ".reshape" + shape));
}

}  // namespace

Elements from_npy(const Type& element, Bytes file) {
  NpyArray array = parse_npy(std::move(file));
  Dtype dtype = array.dtype;
  Shape extents = array.shape;
  split_complex(dtype, extents);
  // The parts of a complex number stay in one element.
  for (std::size_t inner = extents.size() - array.shape.size(); inner <= extents.size(); ++inner) {
    Mapping mapping;
    if (!mapping.add(element, 0, dtype, Extents(extents).last(inner), 0)) continue;

    const auto split = extents.end() - static_cast<std::ptrdiff_t>(inner);
    const Shape shape(extents.begin(), split);
    const std::uint64_t stride = dtype.size * element_count({split, extents.end()});
    if (stride == element.size && mapping.is_identity(stride)) return {shape, std::move(array.data)};
    Bytes bytes(element_count({element_count(shape), element.size}), '\0');
    for (std::uint64_t i = 0; i * element.size < bytes.size(); ++i) {
      mapping.apply(&array.data[i * stride], &bytes[i * element.size]);
    }
    return {shape, std::move(bytes)};
  }
  throw wrong_type(element, array);
}

Bytes to_npy(const Type& element, Shape shape, std::string_view bytes) {
  const Dtype dtype = dtype_of(element);
  shape.insert(shape.end(), dtype.shape.begin(), dtype.shape.end());
  return print_npy(dtype, shape, bytes);
}

}  // namespace oxide::launch
