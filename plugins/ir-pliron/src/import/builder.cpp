#include "import/builder.hpp"

namespace oxide::mir {

// An f128 is held as its bits.
mlir::Type type_of(const Scalar& scalar, mlir::MLIRContext* context) {
  if (scalar.kind == Scalar::Kind::pointer) return mlir::LLVM::LLVMPointerType::get(context);
  if (scalar.kind == Scalar::Kind::floating) {
    if (scalar.bits == 16) return mlir::Float16Type::get(context);
    if (scalar.bits == 32) return mlir::Float32Type::get(context);
    if (scalar.bits == 64) return mlir::Float64Type::get(context);
  }
  return mlir::IntegerType::get(context, scalar.bits);
}

mlir::Type scalar_type(const Layout& layout, mlir::MLIRContext* context) {
  if (layout.scalars.size() != 1) throw Malformed("`" + std::string(layout.name) + "` is not one scalar");
  return type_of(layout.scalars[0], context);
}

mlir::Value Operand::first() const {
  if (scalars.empty()) throw Malformed("`" + std::string(layout->name) + "` is not a scalar");
  return scalars[0];
}

Builder::Builder(mlir::Location location, mlir::Block* entry)
    : ImplicitLocOpBuilder(location, entry, entry->end()), entry_(entry) {}

mlir::Value Builder::integer(const llvm::APInt& value) {
  return ConstantOp::create(*this, getIntegerAttr(getIntegerType(value.getBitWidth()), value));
}

mlir::Value Builder::integer(mlir::Type type, std::int64_t value) {
  return integer(llvm::APInt(64, value, /*isSigned=*/true).sextOrTrunc(bits_of(type)));
}

mlir::Value Builder::binary(Operator op, mlir::Value left, mlir::Value right, bool is_signed,
                            bool unchecked) {
  return BinaryOp::create(*this, left.getType(), op, left, right, is_signed, unchecked);
}

mlir::Value Builder::compare(Relation relation, mlir::Value left, mlir::Value right, bool is_signed) {
  return CompareOp::create(*this, getI1Type(), relation, left, right, is_signed);
}

mlir::Value Builder::select(mlir::Value condition, mlir::Value yes, mlir::Value no) {
  return SelectOp::create(*this, yes.getType(), condition, yes, no);
}

mlir::Value Builder::cast(mlir::Value value, mlir::Type type, bool is_signed) {
  return value.getType() == type ? value : CastOp::create(*this, type, value, is_signed);
}

mlir::Value Builder::transmute(mlir::Value value, mlir::Type type) {
  return value.getType() == type ? value : TransmuteOp::create(*this, type, value);
}

mlir::Value Builder::math(llvm::StringRef function, mlir::ValueRange args) {
  if (args.empty()) throw Malformed("`" + function.str() + "` has no argument");
  return MathOp::create(*this, args[0].getType(), function, args);
}

mlir::Value Builder::offset(mlir::Value address, std::uint64_t bytes) {
  return bytes == 0 ? address : FieldOp::create(*this, pointer_type(), address, bytes);
}

mlir::Value Builder::index(mlir::Value address, mlir::Value index, std::uint64_t stride, bool wrapping) {
  return stride == 0 ? address : IndexOp::create(*this, pointer_type(), address, index, stride, wrapping);
}

mlir::Value Builder::load(const Place& place, const Scalar& scalar) {
  return LoadOp::create(*this, type_of(scalar, getContext()), offset(place.address, scalar.offset),
                        llvm::MinAlign(place.align, scalar.offset));
}

void Builder::store(const Place& place, const Scalar& scalar, mlir::Value value) {
  if (bits_of(value.getType()) != scalar.bits) {
    throw Malformed("a value of another size is written to a `" + std::string(place.layout->name) + "`");
  }
  StoreOp::create(*this, value, offset(place.address, scalar.offset),
                  llvm::MinAlign(place.align, scalar.offset));
}

Place Builder::local(const Layout& layout, std::uint64_t least_align) {
  if (layout.unsized) throw Unsupported("a local of the unsized type `" + std::string(layout.name) + "`");
  const InsertionGuard guard(*this);
  setInsertionPointToStart(entry_);
  const std::uint64_t align = std::max(layout.align, least_align);
  // Nothing is stored there, so any aligned address that is not null will do.
  if (layout.size == 0) return {&layout, transmute(usize(align), pointer_type()), align};
  return {&layout, LocalOp::create(*this, pointer_type(), layout.size, align, nullptr), align};
}

Operand Builder::read(const Place& place) {
  Operand value{place.layout};
  if (place.layout->lives_in_memory()) value.memory = place;
  for (const Scalar& scalar : place.layout->scalars) value.scalars.push_back(load(place, scalar));
  return value;
}

void Builder::write(const Place& place, const Operand& value) {
  const Layout& layout = *value.layout;
  if (layout.unsized || layout.size != place.layout->size || layout.scalars.size() != value.scalars.size() ||
      layout.lives_in_memory() != value.memory.has_value()) {
    throw Malformed("a `" + std::string(layout.name) + "` does not fit a `" +
                    std::string(place.layout->name) + "`");
  }
  if (value.memory) {
    CopyOp::create(*this, usize(layout.size), value.memory->address, value.memory->align, place.address,
                   place.align);
  }
  for (const auto [scalar, part] : llvm::zip_equal(layout.scalars, value.scalars)) store(place, scalar, part);
}

Place Builder::in_memory(const Operand& value) {
  return value.memory ? *value.memory : copy_of(value);
}

Place Builder::copy_of(const Operand& value, std::uint64_t least_align) {
  const Place place = local(*value.layout, least_align);
  write(place, value);
  return place;
}

mlir::Block* Builder::new_block() {
  return &entry_->getParent()->emplaceBlock();
}

// Each way gets a block of its own, because a switch cannot pass the values that mem2reg may add.
void Builder::branch(mlir::Value condition, mlir::Block* yes, mlir::Block* no) {
  const std::array ways{new_block(), new_block()};
  SwitchOp::create(*this, condition, getArrayAttr(getIntegerAttr(getI1Type(), 0)), ways[0], ways[1]);
  for (const auto [way, target] : llvm::zip_equal(ways, std::array{yes, no})) {
    setInsertionPointToEnd(way);
    GotoOp::create(*this, mlir::ValueRange(), target);
  }
}

void Builder::when(mlir::Value condition, llvm::function_ref<void()> body) {
  mlir::Block* inside = new_block();
  mlir::Block* after = new_block();
  branch(condition, inside, after);
  setInsertionPointToEnd(inside);
  body();
  GotoOp::create(*this, mlir::ValueRange(), after);
  setInsertionPointToEnd(after);
}

void Builder::repeat(mlir::Value count, llvm::function_ref<mlir::Value(mlir::Value)> body) {
  mlir::Block* header = new_block();
  mlir::Block* inside = new_block();
  mlir::Block* after = new_block();
  const mlir::Value counter = header->addArgument(getI64Type(), getLoc());
  GotoOp::create(*this, usize(0), header);
  setInsertionPointToEnd(header);
  branch(compare(Relation::lt, counter, count), inside, after);
  setInsertionPointToEnd(inside);
  const mlir::Value go_on = body(counter);
  const mlir::Value next = binary(Operator::add, counter, usize(1), false, /*unchecked=*/true);
  GotoOp::create(*this, go_on ? select(go_on, next, count) : next, header);
  setInsertionPointToEnd(after);
}

}  // namespace oxide::mir
