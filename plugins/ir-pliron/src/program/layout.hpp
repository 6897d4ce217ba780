// A Rust type as rustc laid it out. docs/mir-format.md says what each member means.
#pragma once

#include <llvm/ADT/APInt.h>

#include <optional>
#include <string>
#include <vector>

#include "program/node.hpp"

namespace oxide::mir {

struct Layout;

struct Scalar {
  enum class Kind : std::uint8_t { integer, floating, pointer };

  std::uint64_t offset = 0;
  Kind kind = Kind::integer;
  unsigned bits = 0;
  bool never_zero = false;
};

struct Field {
  std::string_view name;
  const Layout* layout;
  std::uint64_t offset;
};

struct Variant {
  std::string_view name;
  llvm::APInt discriminant;
  std::vector<Field> fields;
  bool uninhabited;
};

struct Tag {
  struct Niche {
    std::uint64_t untagged;
    std::uint64_t first;
    std::uint64_t last;
    llvm::APInt start;
  };
  Scalar scalar;
  bool is_signed = false;
  std::optional<Niche> niche;
};

struct Layout {
  enum class Kind : std::uint8_t {
    boolean,
    character,
    integer,
    floating,
    pointer,
    fn_pointer,
    array,
    slice,
    dyn,
    foreign,
    structure,
    union_,
    enumeration
  };

  std::string_view name;
  std::string_view item;
  Kind kind = Kind::foreign;
  std::uint64_t size = 0;
  std::uint64_t align = 1;
  bool unsized = false;
  bool uninhabited = false;
  bool is_signed = false;
  bool is_mutable = false;
  std::vector<Scalar> scalars;
  const Layout* inner = nullptr;  ///< The pointee, the element, or the discriminant's type.
  std::uint64_t count = 0;
  std::uint64_t packed = 0;
  std::vector<llvm::APInt> const_args;
  std::vector<Field> fields;
  std::vector<Variant> variants;
  std::optional<Tag> tag;
  std::optional<std::uint64_t> only_variant;

  bool is_zero_sized() const { return size == 0 && !unsized; }
  /// Neither scalars nor nothing: it is always handled through its address.
  bool lives_in_memory() const { return scalars.empty() && !is_zero_sized(); }
  const Layout& element() const;
  /// The innermost last field of an unsized struct; else this type.
  const Layout& tail() const;
  /// What the tag must be for a variant, or nothing if its fields alone select it.
  std::optional<llvm::APInt> tag_of(std::uint64_t variant) const;
};

/// An `INT` of the format, at 128 bits.
llvm::APInt read_integer(Node node);

std::vector<Layout> read_layouts(Node types);

}  // namespace oxide::mir
