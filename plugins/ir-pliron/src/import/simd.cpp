// The SIMD intrinsics that move lanes: within vectors, to and from bits, and to and from memory.
#include "import/simd.hpp"

namespace oxide::mir {
namespace {

constexpr std::uint64_t most_lanes = 1U << 15U;  // As in rustc.

// rustc checks these only when it generates code, which it does not do here.
void require(bool holds, const Builtin& call, const char* otherwise) {
  if (!holds) throw Unsupported("`" + call.item().str() + "` with " + otherwise);
}

Place lane_at(Builder& b, const Place& vector, std::uint64_t i) {
  const Layout& lane = lane_array(*vector.layout).element();
  return {&lane, b.offset(vector.address, i * lane.size), llvm::MinAlign(vector.align, i * lane.size)};
}

void require_lane_type(const Builtin& call, const Layout& vector, const Layout& value) {
  require(&lane_array(vector).element() == &value, call, "a value that is not of the lanes' type");
}

Place indexed_lane(const Builtin& call, const Place& vector, const Layout& wanted) {
  Builder& b = call.b;
  require_lane_type(call, *vector.layout, wanted);
  if (auto index = call.scalar(1).getDefiningOp<ConstantOp>(); index && !call.item().ends_with("dyn")) {
    require(mlir::cast<mlir::IntegerAttr>(index.getValue()).getValue().ult(lane_array(*vector.layout).count),
            call, "an index that is out of bounds");
  }
  return element(b, field(b, vector, 0), b.cast(call.scalar(1), b.getI64Type()));
}

std::uint64_t result_count(const Builtin& call) {
  return lane_array(call.result()).count;
}

void splat(const Builtin& call) {
  require_lane_type(call, call.result(), *call.argument(0).layout);
  give_lanes(call, [&](std::size_t) { return call.scalar(0); });
}

void extract(const Builtin& call) {
  const Place lane = indexed_lane(call, call.b.in_memory(call.argument(0)), call.result());
  call.b.write(call.call.destination, call.b.read(lane));
}

void insert(const Builtin& call) {
  call.b.write(call.call.destination, call.argument(0));
  call.b.write(indexed_lane(call, call.call.destination, *call.argument(2).layout), call.argument(2));
}

// The indices are a constant, so each lane is chosen now.
void shuffle(const Builtin& call) {
  Lanes both = read_lanes(call, 0);
  llvm::append_range(both, read_lanes(call, 1));
  const Operand& indices = call.argument(2);
  const Layout& array = lane_array(*indices.layout);
  require(indices.constant && array.count == result_count(call) && array.element().size == 4, call,
          "indices that are not one constant `u32` for each lane");
  const Node allocation = call.importer.program().allocation((*indices.constant)["allocation"]);
  const std::uint64_t start = (*indices.constant)["offset"].number();
  give_lanes(call, [&](std::size_t i) {
    const std::uint64_t index = little_endian(bytes_of(allocation, start + (i * 4), 4)).getZExtValue();
    require(index < both.size(), call, "an index that is out of bounds");
    return both[index].first();
  });
}

// An integer and an array of bytes hold their bits alike.
Place mask_byte(const Builtin& call, const Place& bits, std::uint64_t lane) {
  require(lane / 8 < bits.layout->size, call, "fewer bits than lanes");
  return {nullptr, call.b.offset(bits.address, lane / 8), llvm::MinAlign(bits.align, lane / 8)};
}

void bitmask(const Builtin& call) {
  Builder& b = call.b;
  const Lanes mask = read_lanes(call, 0);
  require(call.result().size <= most_lanes / 8, call, "more bits than any vector has lanes");
  require(mask.size() <= call.result().size * 8, call, "fewer bits than lanes");
  const mlir::Type byte = b.getI8Type();
  for (std::size_t first = 0; first < call.result().size * 8; first += 8) {
    mlir::Value bits = b.integer(byte, 0);
    for (std::size_t i = first; i < std::min(first + 8, mask.size()); ++i) {
      const mlir::Value bit =
          b.binary(Operator::shl, b.to_bool(is_set(b, mask[i])), b.integer(byte, static_cast<int>(i % 8)));
      bits = b.binary(Operator::or_, bits, bit);
    }
    const Place place = mask_byte(call, call.call.destination, first);
    StoreOp::create(b, bits, place.address, place.align);
  }
}

void select_bitmask(const Builtin& call) {
  Builder& b = call.b;
  const Place bits = b.in_memory(call.argument(0));
  const Lanes yes = read_lanes(call, 1, result_count(call));
  const Lanes no = read_lanes(call, 2, result_count(call));
  give_lanes(call, [&](std::size_t i) {
    const Place place = mask_byte(call, bits, i);
    const mlir::Value byte = LoadOp::create(b, b.getI8Type(), place.address, place.align);
    const mlir::Value bit = b.binary(Operator::shr, byte, b.integer(byte.getType(), static_cast<int>(i % 8)));
    return b.select(b.cast(bit, b.getI1Type()), yes[i].first(), no[i].first());
  });
}

// Memory is not touched for a lane that is off, since its address may be invalid. Lanes go in order.
void masked_access(const Builtin& call) {
  Builder& b = call.b;
  const bool contiguous = call.item().contains("masked");
  const bool loads = call.item().ends_with("load") || call.item().ends_with("gather");
  const Place vector = b.copy_of(call.argument(contiguous ? 2 : 0));
  const Layout& array = lane_array(*vector.layout);
  const Layout& lane = array.element();
  const Lanes mask = read_lanes(call, contiguous ? 0 : 2, array.count);
  const Lanes pointers = contiguous ? Lanes{call.argument(1)} : read_lanes(call, 1, array.count);
  require(pointers[0].layout->kind == Layout::Kind::pointer, call, "an address that is not a pointer");
  const bool aligned = !contiguous || call.function["const_args"].at(0).text() != "Unaligned";
  for (std::size_t i = 0; i < array.count; ++i) {
    b.when(is_set(b, mask[i]), [&] {
      const mlir::Value address = contiguous
                                      ? b.index(call.scalar(1), b.usize(i), lane.size, /*wrapping=*/true)
                                      : pointers[i].first();
      const Place outside{&lane, address, aligned ? lane.align : 1};
      const Place inside = lane_at(b, vector, i);
      b.write(loads ? inside : outside, b.read(loads ? outside : inside));
    });
  }
  if (loads) b.write(call.call.destination, b.read(vector));
}

}  // namespace

const Layout& lane_array(const Layout& vector) {
  if (vector.fields.size() != 1 || vector.fields[0].layout->kind != Layout::Kind::array ||
      vector.fields[0].layout->element().scalars.size() != 1 || vector.fields[0].layout->count == 0 ||
      vector.fields[0].layout->count > most_lanes) {
    throw Unsupported("using `" + std::string(vector.name) + "` as a SIMD vector");
  }
  return *vector.fields[0].layout;
}

Lanes read_lanes(const Builtin& call, std::size_t argument, std::optional<std::uint64_t> count) {
  const Layout& array = lane_array(*call.argument(argument).layout);
  require(count.value_or(array.count) == array.count, call, "vectors of different lengths");
  const Place vector = call.b.in_memory(call.argument(argument));
  Lanes lanes;
  for (std::size_t i = 0; i < array.count; ++i) lanes.push_back(call.b.read(lane_at(call.b, vector, i)));
  return lanes;
}

void give_lanes(const Builtin& call, llvm::function_ref<mlir::Value(std::size_t)> lane) {
  const mlir::Type type = scalar_type(lane_array(call.result()).element(), call.b.getContext());
  Values lanes;
  for (std::size_t i = 0; i < result_count(call); ++i) lanes.push_back(lane(i));
  for (const auto [i, value] : llvm::enumerate(lanes)) {
    require(value.getType() == type, call, "a result of another lane type");
    call.b.write(lane_at(call.b, call.call.destination, i), {value});
  }
}

mlir::Value is_set(Builder& b, const Operand& mask_lane) {
  if (mask_lane.layout->kind != Layout::Kind::integer)
    throw Unsupported("a SIMD mask of `" + std::string(mask_lane.layout->name) + "`");
  const mlir::Value lane = mask_lane.first();
  return b.compare(Relation::lt, lane, b.integer(lane.getType(), 0), /*is_signed=*/true);
}

bool call_simd_intrinsic(const Builtin& call) {
  static const llvm::StringMap<void (*)(const Builtin&)> handlers{
      {"bitmask", bitmask},
      {"extract", extract},
      {"extract_dyn", extract},
      {"gather", masked_access},
      {"insert", insert},
      {"insert_dyn", insert},
      {"masked_load", masked_access},
      {"masked_store", masked_access},
      {"scatter", masked_access},
      {"select_bitmask", select_bitmask},
      {"shuffle", shuffle},
      {"splat", splat},
  };
  llvm::StringRef name = call.item();
  if (!name.consume_front("simd_")) return false;
  if (const auto handler = handlers.lookup(name)) {
    handler(call);
  } else if (name.consume_front("reduce_")) {
    call_simd_reduction(call, name);
  } else {
    call_simd_lanewise(call, name);
  }
  return true;
}

}  // namespace oxide::mir
