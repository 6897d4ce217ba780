// The compiler intrinsics that rustc leaves in MIR. One that is not here uses rustc's fallback body.
#include "import/builtins.hpp"
#include "import/simd.hpp"

namespace oxide::mir {
namespace {

void nothing(const Builtin& /*call*/) {}

// The counts are u32 at every width; the others keep their argument's type.
void bit_function(const Builtin& call) {
  llvm::StringRef name = call.item();
  name.consume_back("_nonzero");
  call.give(
      {call.b.cast(call.b.math(name, call.scalar(0)), scalar_type(call.result(), call.b.getContext()))});
}

void funnel_shift(const Builtin& call) {
  const Values args = call.scalars();
  const mlir::Value low = args.size() == 3 ? args[1] : call.scalar(0);
  const bool leftwards = call.item().ends_with("left") || call.item().ends_with("shl");
  call.give(
      {call.b.math(leftwards ? "fshl" : "fshr", {args[0], low, call.b.cast(args.back(), low.getType())})});
}

void saturating(const Builtin& call) {
  const std::string name = (call.result().is_signed ? "s" : "u") + call.item().take_back(3).str() + ".sat";
  call.give({call.b.math(name, call.scalars())});
}

void exact_div(const Builtin& call) {
  call.give({call.b.binary(Operator::div, call.scalar(0), call.scalar(1), call.result().is_signed,
                           /*unchecked=*/true)});
}

void arith_offset(const Builtin& call) {
  call.give({call.b.index(call.scalar(0), call.scalar(1), call.type_argument(0).size, /*wrapping=*/true)});
}

mlir::Value address(const Builtin& call, std::size_t i) {
  return call.b.transmute(call.scalar(i), call.b.getI64Type());
}

void ptr_offset_from(const Builtin& call) {
  Builder& b = call.b;
  const mlir::Value bytes = b.binary(Operator::sub, address(call, 0), address(call, 1));
  call.give({b.binary(Operator::div, bytes, b.usize(call.type_argument(0).size), call.result().is_signed,
                      /*unchecked=*/true)});
}

// As a step from the pointer, so that the result still points into the same allocation.
void ptr_mask(const Builtin& call) {
  Builder& b = call.b;
  const mlir::Value start = address(call, 0);
  const mlir::Value step = b.binary(Operator::sub, b.binary(Operator::and_, start, call.scalar(1)), start);
  call.give({b.index(call.scalar(0), step, 1, /*wrapping=*/true)});
}

void size_or_align_of_val(const Builtin& call) {
  const SizeAndAlign extent = size_and_align(call.b, call.type_argument(0), deref(call.argument(0)).metadata);
  call.give({call.item() == "size_of_val" ? extent.size : extent.align});
}

void vtable_size_or_align(const Builtin& call) {
  call.give({vtable_entry(call.b, call.scalar(0), call.item() == "vtable_size" ? size_slot : align_slot,
                          call.b.getI64Type())});
}

mlir::Value byte_count(const Builtin& call) {
  return call.b.binary(Operator::mul, call.scalar(2), call.b.usize(call.type_argument(0).size));
}

// The volatile ones take their target first.
void copy(const Builtin& call) {
  const bool is_volatile = call.item().starts_with("volatile");
  const std::uint64_t align = call.type_argument(0).align;
  CopyOp::create(call.b, byte_count(call), call.scalar(is_volatile ? 1 : 0), align,
                 call.scalar(is_volatile ? 0 : 1), align, !call.item().contains("nonoverlapping"),
                 is_volatile);
}

void fill(const Builtin& call) {
  FillOp::create(call.b, byte_count(call), call.scalar(0), call.type_argument(0).align, call.scalar(1),
                 call.item().starts_with("volatile"));
}

// A scalar must be one access; anything larger may be several.
void volatile_move(Builder& b, const Place& from, const Place& to, bool source_is_volatile) {
  const Layout& layout = *to.layout;
  if (layout.scalars.size() == 1) {
    const mlir::Value value =
        LoadOp::create(b, scalar_type(layout, b.getContext()), from.address, from.align, source_is_volatile);
    StoreOp::create(b, value, to.address, to.align, !source_is_volatile);
  } else if (!layout.is_zero_sized()) {
    CopyOp::create(b, b.usize(layout.size), from.address, from.align, to.address, to.align, false,
                   /*is_volatile=*/true);
  }
}

Place pointee(const Builtin& call) {
  const Layout& layout = call.type_argument(0);
  return {&layout, call.scalar(0), call.item().starts_with("unaligned") ? 1 : layout.align};
}

void volatile_load(const Builtin& call) {
  volatile_move(call.b, pointee(call), call.call.destination, true);
}

void volatile_store(const Builtin& call) {
  volatile_move(call.b, call.b.in_memory(call.argument(1)), pointee(call), false);
}

void plain_store(const Builtin& call) {
  call.b.write(pointee(call), call.argument(1));
}

// The value passes through a volatile store and load, which no optimizer looks through.
void black_box(const Builtin& call) {
  const Place hidden = call.b.local(call.result());
  volatile_move(call.b, call.b.in_memory(call.argument(0)), hidden, false);
  volatile_move(call.b, hidden, call.call.destination, true);
}

void select(const Builtin& call) {
  Builder& b = call.b;
  const mlir::Value condition = b.to_condition(call.scalar(0));
  Operand chosen = call.argument(1);
  const Operand& other = call.argument(2);
  if (chosen.scalars.size() != other.scalars.size()) throw Malformed("a choice is between two types");
  for (const auto [value, alternative] : llvm::zip_equal(chosen.scalars, other.scalars)) {
    value = b.select(condition, value, alternative);
  }
  if (chosen.memory && other.memory) {
    chosen.memory = {chosen.layout, b.select(condition, chosen.memory->address, other.memory->address),
                     std::min(chosen.memory->align, other.memory->align)};
  }
  b.write(call.call.destination, chosen);
}

// The difference between the first unequal bytes, or 0.
mlir::Value difference(Builder& b, mlir::Value left, mlir::Value right, mlir::Value size) {
  static const Layout i32{
      .name = "i32", .kind = Layout::Kind::integer, .size = 4, .align = 4, .scalars = {{.bits = 32}}};
  const Place result = b.copy_of({&i32, {b.integer(b.getI32Type(), 0)}});
  b.repeat(size, [&](mlir::Value i) {
    const auto byte = [&](mlir::Value bytes) {
      return b.cast(LoadOp::create(b, b.getI8Type(), b.index(bytes, i, 1), 1), b.getI32Type());
    };
    const mlir::Value x = byte(left);
    const mlir::Value y = byte(right);
    b.write(result, {b.binary(Operator::sub, x, y)});
    return b.compare(Relation::eq, x, y);
  });
  return b.read(result).first();
}

void compare_bytes(const Builtin& call) {
  call.give({difference(call.b, call.scalar(0), call.scalar(1), call.scalar(2))});
}

void raw_eq(const Builtin& call) {
  Builder& b = call.b;
  const mlir::Value order =
      difference(b, call.scalar(0), call.scalar(1), b.usize(call.type_argument(0).size));
  call.give({b.to_bool(b.compare(Relation::eq, order, b.integer(order.getType(), 0)))});
}

// A panic ends the launch, so there is never one to catch.
void catch_unwind(const Builtin& call) {
  CallIndirectOp::create(call.b, mlir::TypeRange(), call.scalar(0), call.scalar(1));
  call.give({call.b.integer(call.b.getI32Type(), 0)});
}

// It ends the launch, as it ends a process that has no debugger.
void breakpoint(const Builtin& call) {
  CheckOp::create(call.b, "other", call.b.integer(call.b.getI1Type(), 0));
}

using Handler = void (*)(const Builtin&);

const llvm::StringMap<Handler>& handlers() {
  static const llvm::StringMap<Handler> table{
      {"align_of_val", size_or_align_of_val},
      {"arith_offset", arith_offset},
      {"bitreverse", bit_function},
      {"black_box", black_box},
      {"breakpoint", breakpoint},
      {"bswap", bit_function},
      {"catch_unwind", catch_unwind},
      {"cold_path", nothing},
      {"compare_bytes", compare_bytes},
      {"copy", copy},
      {"ctlz", bit_function},
      {"ctlz_nonzero", bit_function},
      {"ctpop", bit_function},
      {"cttz", bit_function},
      {"cttz_nonzero", bit_function},
      {"exact_div", exact_div},
      {"nontemporal_store", plain_store},
      {"ptr_mask", ptr_mask},
      {"ptr_offset_from", ptr_offset_from},
      {"ptr_offset_from_unsigned", ptr_offset_from},
      {"raw_eq", raw_eq},
      {"rotate_left", funnel_shift},
      {"rotate_right", funnel_shift},
      {"saturating_add", saturating},
      {"saturating_sub", saturating},
      {"select_unpredictable", select},
      {"size_of_val", size_or_align_of_val},
      {"unaligned_volatile_load", volatile_load},
      {"unaligned_volatile_store", volatile_store},
      {"unchecked_funnel_shl", funnel_shift},
      {"unchecked_funnel_shr", funnel_shift},
      {"volatile_copy_memory", copy},
      {"volatile_copy_nonoverlapping_memory", copy},
      {"volatile_load", volatile_load},
      {"volatile_set_memory", fill},
      {"volatile_store", volatile_store},
      {"vtable_align", vtable_size_or_align},
      {"vtable_size", vtable_size_or_align},
      {"write_bytes", fill},
  };
  return table;
}

}  // namespace

bool call_intrinsic(const Builtin& call) {
  const Handler handler = handlers().lookup(call.item());
  if (handler == nullptr)
    return call_atomic_intrinsic(call) || call_simd_intrinsic(call) || call_float_intrinsic(call);
  handler(call);
  return true;
}

}  // namespace oxide::mir
