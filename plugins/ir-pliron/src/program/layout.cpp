#include "program/layout.hpp"

#include <llvm/ADT/StringRef.h>

#include <array>

namespace oxide::mir {
namespace {

template <class Enum, std::size_t N>
Enum read_kind(Node node, const std::array<std::string_view, N>& names_in_order) {
  const auto* name = std::ranges::find(names_in_order, node.kind());
  if (name == names_in_order.end()) unknown("kind of type", node.kind());
  return static_cast<Enum>(name - names_in_order.begin());
}

Scalar read_scalar(Node node) {
  const std::uint64_t bits = node["bits"].number();
  Scalar scalar{node["offset"].number(), read_kind<Scalar::Kind, 3>(node, {"int", "float", "pointer"}),
                static_cast<unsigned>(bits)};
  if (bits < 8 || bits > 128 || !llvm::isPowerOf2_64(bits)) unknown("scalar width", std::to_string(bits));
  if (node.has("range") && !node.flag("maybe_uninit")) {
    const llvm::APInt low = read_integer(node["range"].at(0));
    scalar.never_zero = !low.isZero() && low.ule(read_integer(node["range"].at(1)));
  }
  return scalar;
}

Tag read_tag(Node node) {
  Tag tag{read_scalar(node), node.flag("signed"), std::nullopt};
  if (node.has("niche")) {
    const Node niche = node["niche"];
    tag.niche = {niche["untagged"].number(), niche["first"].number(), niche["last"].number(),
                 read_integer(niche["start"]).trunc(tag.scalar.bits)};
  }
  return tag;
}

std::vector<Field> read_fields(Node node, const std::vector<Layout>& all) {
  std::vector<Field> fields;
  for (const Node field : node.list("fields")) {
    fields.push_back({field["name"].text(), &all.at(field["type"].number()), field["offset"].number()});
  }
  return fields;
}

Layout read_layout(Node node, const std::vector<Layout>& all) {
  Layout layout{
      .name = node["name"].text(),
      .item = node.text_or_empty("item"),
      .kind =
          read_kind<Layout::Kind, 13>(node, {"bool", "char", "int", "float", "pointer", "fn_pointer", "array",
                                             "slice", "dyn", "foreign", "struct", "union", "enum"}),
      .size = node["size"].number(),
      .align = node["align"].number(),
      .unsized = node.flag("unsized"),
      .uninhabited = node.flag("uninhabited"),
      .is_signed = node.flag("signed"),
      .is_mutable = node.flag("mutable"),
      .count = node.has("count") ? node["count"].number() : 0,
      .packed = node.has("packed") ? node["packed"].number() : 0,
      .fields = read_fields(node, all),
  };
  if (!llvm::isPowerOf2_64(layout.align)) unknown("alignment", std::to_string(layout.align));
  for (const std::string_view key : {"pointee", "element", "discriminant_type"}) {
    if (node.has(key)) layout.inner = &all.at(node[key].number());
  }
  for (const Node scalar : node.list("scalars")) layout.scalars.push_back(read_scalar(scalar));
  for (const Node argument : node.list("const_args")) layout.const_args.push_back(read_integer(argument));
  for (const Node variant : node.list("variants")) {
    layout.variants.push_back({variant["name"].text(), read_integer(variant["discriminant"]),
                               read_fields(variant, all), variant.flag("uninhabited")});
  }
  if (node.has("tag")) layout.tag = read_tag(node["tag"]);
  if (node.has("only_variant")) layout.only_variant = node["only_variant"].number();
  return layout;
}

}  // namespace

const Layout& Layout::element() const {
  if (inner == nullptr) throw Malformed("`" + std::string(name) + "` has no element or pointee");
  return *inner;
}

const Layout& Layout::tail() const {
  return unsized && !fields.empty() ? fields.back().layout->tail() : *this;
}

std::optional<llvm::APInt> Layout::tag_of(std::uint64_t variant) const {
  if (!tag || (tag->niche && variant == tag->niche->untagged)) return std::nullopt;
  if (tag->niche)
    return (tag->niche->start.zext(128) + (variant - tag->niche->first)).trunc(tag->scalar.bits);
  // The tag can be wider than the discriminant's type, when that saves padding.
  const llvm::APInt value = variants.at(variant).discriminant.trunc(element().size * 8);
  return element().is_signed ? value.sextOrTrunc(tag->scalar.bits) : value.zextOrTrunc(tag->scalar.bits);
}

llvm::APInt read_integer(Node node) {
  llvm::APInt value;
  if (llvm::StringRef(node.text()).getAsInteger(10, value) || value.getActiveBits() > 128) {
    unknown("integer", node.text());
  }
  return value.zextOrTrunc(128);
}

std::vector<Layout> read_layouts(Node types) {
  const std::vector<Node> nodes = types.items();
  std::vector<Layout> all(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) all[i] = read_layout(nodes[i], all);
  return all;
}

}  // namespace oxide::mir
