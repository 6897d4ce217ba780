#include "import/body.hpp"
#include "import/operators.hpp"

namespace oxide::mir {
namespace {

// The byte that every byte of the value equals, if that is known; else null.
mlir::Value repeated_byte(Builder& b, const Operand& value) {
  if (value.scalars.size() != 1) return nullptr;
  mlir::Value scalar = value.first();
  if (value.layout->size == 1) return scalar;
  if (auto transmute = scalar.getDefiningOp<TransmuteOp>()) scalar = transmute.getValue();
  auto constant = scalar.getDefiningOp<ConstantOp>();
  if (!constant) return nullptr;
  const llvm::APInt bits = mlir::cast<mlir::IntegerAttr>(constant.getValue()).getValue();
  return bits.isSplat(8) ? b.integer(bits.trunc(8)) : nullptr;
}

}  // namespace

void Body::assign(const Place& target, Node value) {
  const std::string_view kind = value.kind();
  if (kind == "use") {
    b_.write(target, operand(value["operand"]));
  } else if (kind == "address") {
    b_.write(target, pointer_to(place(value["place"])));
  } else if (kind == "aggregate") {
    aggregate(target, value);
  } else if (kind == "cast") {
    cast(target, value);
  } else if (kind == "discriminant") {
    b_.write(target, {read_discriminant(b_, place(value["place"]), *target.layout)});
  } else if (kind == "unary") {
    b_.write(target, unary_operator(b_, value["op"].text(), operand(value["operand"])));
  } else if (kind == "binary") {
    const Operand left = operand(value["left"]);
    b_.write(target, binary_operator(importer_, b_, value["op"].text(), left, operand(value["right"])));
  } else if (kind == "repeat") {
    repeat(target, operand(value["operand"]));
  } else if (kind == "unsupported") {
    throw Unsupported(value);
  } else {
    unknown("rvalue", kind);
  }
}

void Body::aggregate(const Place& target, Node value) {
  // All are read before any is written, as in `pair = (pair.1, pair.0)`.
  std::vector<Operand> operands;
  for (const Node node : value.list("operands")) operands.push_back(operand(node));

  const Layout& layout = *target.layout;
  if (layout.kind == Layout::Kind::pointer) {
    b_.write(target,
             llvm::to_vector<2>(llvm::concat<mlir::Value>(operands.at(0).scalars, operands.at(1).scalars)));
    return;
  }
  // A coroutine starts in a variant, but its operands are the captures that all variants share.
  Place whole = target;
  const bool is_enum = layout.kind == Layout::Kind::enumeration;
  const std::uint64_t variant = value.has("variant") ? value["variant"].number() : 0;
  if (is_enum && layout.fields.empty()) whole.variant = variant;
  if (is_enum && layout.variants.at(variant).uninhabited) return;

  const std::uint64_t first = value.has("field") ? value["field"].number() : 0;
  for (const auto [i, part] : llvm::enumerate(operands)) {
    if (layout.kind == Layout::Kind::array) {
      const std::uint64_t offset = i * part.layout->size;
      b_.write({part.layout, b_.offset(target.address, offset), llvm::MinAlign(target.align, offset)}, part);
    } else {
      b_.write(field(b_, whole, first + i), part);
    }
  }
  if (is_enum) write_discriminant(b_, target, variant);
}

void Body::repeat(const Place& target, const Operand& value) {
  if (target.layout->is_zero_sized()) return;
  if (const mlir::Value byte = repeated_byte(b_, value)) {
    FillOp::create(b_, b_.usize(target.layout->size), target.address, target.align, byte);
    return;
  }
  b_.repeat(length(b_, target), [&](mlir::Value i) {
    b_.write(element(b_, target, i), value);
    return mlir::Value();
  });
}

}  // namespace oxide::mir
