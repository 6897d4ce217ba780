#include "import/projection.hpp"

namespace oxide::mir {
namespace {

mlir::Value round_up(Builder& b, mlir::Value size, mlir::Value align) {
  const mlir::Value raised = b.binary(Operator::add, size, b.binary(Operator::sub, align, b.usize(1)));
  return b.binary(Operator::and_, raised, b.binary(Operator::sub, b.usize(0), align));
}

mlir::Value pick(Builder& b, Relation relation, mlir::Value x, mlir::Value y) {
  return b.select(b.compare(relation, x, y), x, y);
}

struct TailLayout {
  mlir::Value offset;
  SizeAndAlign extent;
};

// A struct's unsized last field. Behind `dyn`, its alignment and so its offset are known only at run time.
TailLayout tail_layout(Builder& b, const Layout& layout, mlir::Value metadata) {
  if (layout.fields.empty()) throw Malformed("`" + std::string(layout.name) + "` has no unsized last field");
  const Field& last = layout.fields.back();
  SizeAndAlign extent = size_and_align(b, *last.layout, metadata);
  if (layout.packed != 0) extent.align = pick(b, Relation::lt, extent.align, b.usize(layout.packed));
  return {round_up(b, b.usize(last.offset), extent.align), extent};
}

mlir::Value required(mlir::Value metadata, const Layout& layout) {
  if (!metadata) throw Malformed("a `" + std::string(layout.name) + "` is used without its metadata");
  return metadata;
}

}  // namespace

Place deref(const Operand& pointer) {
  const Layout& pointee = pointer.layout->element();
  return {&pointee, pointer.first(), pointee.align,
          pointer.scalars.size() > 1 ? pointer.scalars[1] : nullptr};
}

Values pointer_to(const Place& place) {
  return place.metadata ? Values{place.address, place.metadata} : Values{place.address};
}

Place field(Builder& b, const Place& place, std::uint64_t index) {
  const Layout& layout = *place.layout;
  const bool of_variant = place.variant && layout.kind == Layout::Kind::enumeration;
  const Field& part = (of_variant ? layout.variants.at(*place.variant).fields : layout.fields).at(index);
  Place result{part.layout, nullptr, llvm::MinAlign(place.align, part.offset),
               part.layout->unsized ? place.metadata : nullptr};
  if (part.layout->tail().kind == Layout::Kind::dyn && part.offset != 0) {
    result.address = b.index(place.address, tail_layout(b, layout, place.metadata).offset, 1);
  } else {
    result.address = b.offset(place.address, part.offset);
  }
  return result;
}

Place element(Builder& b, const Place& place, mlir::Value index) {
  const Layout& item = place.layout->element();
  return {&item, b.index(place.address, index, item.size), llvm::MinAlign(place.align, item.size)};
}

mlir::Value length(Builder& b, const Place& place) {
  return place.layout->unsized ? required(place.metadata, *place.layout) : b.usize(place.layout->count);
}

SizeAndAlign size_and_align(Builder& b, const Layout& layout, mlir::Value metadata) {
  if (!layout.unsized) return {b.usize(layout.size), b.usize(layout.align)};
  if (layout.tail().kind == Layout::Kind::foreign) throw Unsupported("the size of an extern type");
  required(metadata, layout);
  if (layout.kind == Layout::Kind::dyn) {
    return {vtable_entry(b, metadata, size_slot, b.getI64Type()),
            vtable_entry(b, metadata, align_slot, b.getI64Type())};
  }
  if (layout.kind == Layout::Kind::slice) {
    return {b.binary(Operator::mul, metadata, b.usize(layout.element().size)), b.usize(layout.align)};
  }
  const TailLayout tail = tail_layout(b, layout, metadata);
  const mlir::Value align = pick(b, Relation::gt, tail.extent.align, b.usize(layout.align));
  return {round_up(b, b.binary(Operator::add, tail.offset, tail.extent.size), align), align};
}

mlir::Value vtable_entry(Builder& b, mlir::Value vtable, std::uint64_t slot, mlir::Type type) {
  return LoadOp::create(b, type, b.offset(vtable, slot * pointer_bytes), pointer_bytes);
}

mlir::Value read_discriminant(Builder& b, const Place& place, const Layout& result) {
  const Layout& layout = *place.layout;
  const mlir::Type type = scalar_type(result, b.getContext());
  if (!type.isInteger()) throw Malformed("a discriminant is read as a `" + std::string(result.name) + "`");
  if (!layout.tag) {
    if (!layout.only_variant) return b.integer(type, 0);
    return b.integer(layout.variants.at(*layout.only_variant).discriminant.trunc(bits_of(type)));
  }
  const Tag& tag = *layout.tag;
  const mlir::Type tag_type = b.getIntegerType(tag.scalar.bits);
  NicheAttr niche;
  if (tag.niche) {
    niche = NicheAttr::get(b.getContext(), tag.niche->untagged, tag.niche->first, tag.niche->last,
                           b.getIntegerAttr(tag_type, tag.niche->start));
  }
  return DiscriminantOp::create(b, type, b.transmute(b.load(place, tag.scalar), tag_type), niche,
                                tag.is_signed);
}

void write_discriminant(Builder& b, const Place& place, std::uint64_t variant) {
  const Layout& layout = *place.layout;
  if (const std::optional<llvm::APInt> tag = layout.tag_of(variant)) {
    b.store(place, layout.tag->scalar,
            b.transmute(b.integer(*tag), type_of(layout.tag->scalar, b.getContext())));
  }
}

}  // namespace oxide::mir
