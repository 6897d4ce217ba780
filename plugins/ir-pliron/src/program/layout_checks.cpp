#include "program/layout_checks.hpp"

#include <algorithm>

namespace oxide::mir {
namespace {

using Kind = Layout::Kind;

constexpr std::uint64_t most_align = std::uint64_t{1} << 29U;
// Far beyond rustc's recursion limit of 128, and far within the stack.
constexpr unsigned most_depth = 2048;

void require(bool holds, const Layout& layout, const char* otherwise) {
  if (!holds) throw Malformed("the type `" + std::string(layout.name) + "` " + otherwise);
}

void check_scalar(const Layout& layout, const Scalar& scalar) {
  require(!layout.unsized && scalar.offset < layout.size && scalar.bits / 8 <= layout.size - scalar.offset,
          layout, "has a scalar outside its bytes");
  require(scalar.kind != Scalar::Kind::pointer || scalar.bits == 64, layout,
          "has a pointer that is not 64 bits wide");
}

void check_sizes(const Layout& layout) {
  require(layout.size <= INT64_MAX && layout.align <= most_align, layout, "is larger than Rust allows");
  require(layout.scalars.size() <= 2, layout, "has more than two scalars");
  for (const Scalar& scalar : layout.scalars) check_scalar(layout, scalar);
  if (layout.kind == Kind::integer || layout.kind == Kind::floating) {
    require(layout.scalars.size() == 1 && layout.scalars[0].bits / 8 == layout.size, layout,
            "is not one scalar of its size");
  }
  if (layout.kind == Kind::array) {
    std::uint64_t size = 0;
    require(!__builtin_mul_overflow(layout.count, layout.element().size, &size) && size == layout.size,
            layout, "does not have the size of its elements");
  }
  if (layout.tag)
    require(layout.element().kind == Kind::integer, layout, "has a discriminant that is no integer");
}

class Nesting {
 public:
  explicit Nesting(const std::vector<Layout>& all) : first_(all.data()), depths_(all.size(), unseen) {}

  /// How many levels of types it holds by value, itself included. `above` types hold it.
  unsigned depth(const Layout& layout, unsigned above = 0) {
    unsigned& known = depths_[&layout - first_];
    require(known != open, layout, "holds itself");
    require(above + known <= most_depth, layout, "is nested too deeply");
    if (known != unseen) return known;
    known = open;
    unsigned deepest = 0;
    const auto include = [&](const Layout& part) { deepest = std::max(deepest, depth(part, above + 1)); };
    if (layout.kind == Kind::array || layout.kind == Kind::slice) include(layout.element());
    for (const Field& field : layout.fields) include(*field.layout);
    for (const Variant& variant : layout.variants) {
      for (const Field& field : variant.fields) include(*field.layout);
    }
    return known = deepest + 1;
  }

 private:
  static constexpr unsigned unseen = 0;
  static constexpr unsigned open = -1U;

  const Layout* first_;
  std::vector<unsigned> depths_;
};

}  // namespace

void check_layouts(const std::vector<Layout>& all) {
  Nesting nesting(all);
  for (const Layout& layout : all) {
    check_sizes(layout);
    nesting.depth(layout);
  }
}

}  // namespace oxide::mir
