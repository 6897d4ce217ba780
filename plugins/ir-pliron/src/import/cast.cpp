#include "import/body.hpp"
#include "import/operators.hpp"

namespace oxide::mir {
namespace {

// An integer of any width converts to and from a pointer through `usize`.
Values convert_pointer(Builder& b, const Operand& source, const Layout& result) {
  Values converted;
  for (const auto [value, scalar] : llvm::zip(source.scalars, result.scalars)) {
    const mlir::Type type = type_of(scalar, b.getContext());
    if (value.getType() == type) {
      converted.push_back(value);
    } else if (is_pointer(type)) {
      converted.push_back(b.transmute(b.cast(value, b.getI64Type(), source.layout->is_signed), type));
    } else {
      converted.push_back(b.cast(b.transmute(value, b.getI64Type()), type));
    }
  }
  return converted;
}

void transmute(Builder& b, const Place& target, const Operand& source) {
  const Layout& result = *target.layout;
  // Undefined, but generic code may hold one on a path that never runs.
  if (result.size != source.layout->size || result.uninhabited || source.layout->uninhabited) {
    CheckOp::create(b, "other", b.integer(b.getI1Type(), 0));
    return;
  }
  const auto lines_up = [](const Scalar& x, const Scalar& y) {
    return x.offset == y.offset && x.bits == y.bits;
  };
  if (source.memory || !std::ranges::equal(source.layout->scalars, result.scalars, lines_up)) {
    b.write(target, source);
    return;
  }
  Values converted;
  for (const auto [value, scalar] : llvm::zip_equal(source.scalars, result.scalars)) {
    converted.push_back(b.transmute(value, type_of(scalar, b.getContext())));
  }
  b.write(target, converted);
}

}  // namespace

void Body::cast(const Place& target, Node value) {
  const std::string_view kind = value["cast"].text();
  if (kind == "function") {
    b_.write(target,
             {AddressOp::create(b_, b_.pointer_type(), importer_.function_pointer(value["function"]))});
    return;
  }
  const Operand source = operand(value["operand"]);
  if (kind == "numeric") {
    b_.write(target, {convert_number(importer_, b_, source, *target.layout)});
  } else if (kind == "pointer") {
    b_.write(target, convert_pointer(b_, source, *target.layout));
  } else if (kind == "transmute") {
    transmute(b_, target, source);
  } else if (kind == "unsize") {
    unsize(target, source, value);
  } else {
    unknown("cast", kind);
  }
}

// A smart pointer is unsized field by field, down to the one pointer in it whose type changes.
void Body::unsize(const Place& target, const Operand& source, Node how) {
  if (source.layout == target.layout || source.layout->is_zero_sized()) {
    b_.write(target, source);
    return;
  }
  if (source.layout->kind != Layout::Kind::pointer) {
    const Place whole = b_.in_memory(source);
    for (std::size_t i = 0; i < source.layout->fields.size(); ++i) {
      unsize(field(b_, target, i), b_.read(field(b_, whole, i)), how);
    }
    return;
  }
  mlir::Value metadata = deref(source).metadata;
  if (how.has("length")) {
    metadata = b_.usize(how["length"].number());
  } else if (how.has("vtable")) {
    metadata = constant_address(how["vtable"], 0);
  } else if (!metadata) {
    throw Malformed("an unsizing cast has no metadata");
  } else if (how.has("upcast_slot")) {
    metadata = vtable_entry(b_, metadata, how["upcast_slot"].number(), b_.pointer_type());
  }
  b_.write(target, {source.first(), metadata});
}

}  // namespace oxide::mir
