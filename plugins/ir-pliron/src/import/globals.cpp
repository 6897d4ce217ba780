// The importer's statics, constant memory and vtables.
#include <llvm/ADT/StringExtras.h>

#include "import/importer.hpp"

namespace oxide::mir {
namespace {

// If the type holds a shared-memory marker, the alignment that its markers ask for.
std::optional<std::uint64_t> shared_alignment(const Layout& layout) {
  if (layout.item == "cuda_oxide_shared") return layout.const_args.at(0).getLimitedValue();
  if (layout.kind == Layout::Kind::array) return shared_alignment(layout.element());
  std::optional<std::uint64_t> most;
  for (const Field& field : layout.fields) most = std::max(most, shared_alignment(*field.layout));
  return most;
}

// Why the static cannot live in shared memory, or "".
std::string shared_memory_obstacle(Node allocation, const Layout& layout, std::uint64_t align) {
  const std::string name = "`" + std::string(allocation["name"].text()) + "`";
  if (align != 0 && !llvm::isPowerOf2_64(align))
    return "an alignment of " + std::to_string(align) + " for " + name;
  if (!allocation.flag("uninit") && layout.size != 0)
    return "an initial value for the shared-memory static " + name;
  return "";
}

}  // namespace

std::string bytes_of(Node allocation, std::uint64_t offset, std::uint64_t size) {
  const llvm::StringRef hex = allocation["bytes"].text();
  const bool whole = size == UINT64_MAX;
  std::string bytes;
  if (!llvm::tryGetFromHex(whole ? hex : hex.substr(offset * 2, size * 2), bytes) ||
      (!whole && bytes.size() != size)) {
    throw Malformed("an allocation's bytes are too few or not hexadecimal");
  }
  return bytes;
}

llvm::APInt little_endian(llvm::StringRef bytes) {
  llvm::APInt value(bytes.size() * 8, 0);
  for (const auto [i, byte] : llvm::enumerate(bytes.bytes())) value.insertBits(byte, i * 8, 8);
  return value;
}

mlir::FlatSymbolRefAttr Importer::symbol_for(Node allocation_index) {
  const auto [entry, is_new] = allocations_.try_emplace(allocation_index.number());
  if (!is_new) return entry->second;
  const Node node = program_.allocation(allocation_index);
  const std::string_view kind = node.kind();
  if (kind == "function") {
    entry->second = function_pointer(node["function"]);
  } else if (kind == "unsupported") {
    entry->second = unsupported_symbol(builder_.getUnknownLoc(), Unsupported(node));
  } else if (kind == "memory" || kind == "static") {
    entry->second = add_global(node, allocation_index.number());
  } else if (kind != "address") {
    unknown("kind of allocation", kind);
  }
  return entry->second;
}

mlir::FlatSymbolRefAttr Importer::add_global(Node allocation, std::uint64_t index) {
  const bool is_static = allocation.kind() == "static";
  const mlir::Location where = is_static ? location(allocation["span"]) : builder_.getUnknownLoc();
  std::optional<std::uint64_t> shared;
  if (is_static) {
    const Layout& layout = program_.layout(allocation["type"]);
    shared = shared_alignment(layout);
    const std::string obstacle = shared ? shared_memory_obstacle(allocation, layout, *shared) : "";
    if (!obstacle.empty()) return unsupported_symbol(where, Unsupported(obstacle));
  }

  // PTX has no empty variables.
  const std::uint64_t size = std::max<std::uint64_t>(allocation["bytes"].text().size() / 2, 1);
  const std::string name =
      is_static ? std::string(allocation["name"].text()) : "constant_" + std::to_string(index);
  auto global =
      GlobalOp::create(builder_, where, builder_.getStringAttr("private"),
                       shared ? Space::shared : Space::global, shared || allocation.flag("mutable"),
                       unique_name(name), size, std::max(allocation["align"].number(), shared.value_or(1)),
                       nullptr, nullptr, is_static ? builder_.getStringAttr(name) : nullptr);
  // Later, because its relocations may lead back to it.
  if (!shared && !allocation.flag("uninit"))
    pending_.emplace_back([this, global, allocation] { initialize(global, allocation); });
  return mlir::FlatSymbolRefAttr::get(global);
}

void Importer::initialize(GlobalOp global, Node allocation) {
  std::string bytes = bytes_of(allocation);
  bytes.resize(global.getSize());
  global.setBytes(bytes);
  std::map<std::uint64_t, mlir::Attribute> pointers;
  for (const Node relocation : allocation.list("relocations")) {
    const std::uint64_t offset = relocation["offset"].number();
    if (const mlir::FlatSymbolRefAttr target = symbol_for(relocation["allocation"])) {
      const std::int64_t addend = little_endian(bytes_of(allocation, offset, pointer_bytes)).getSExtValue();
      pointers[offset] = RelocationAttr::get(builder_.getContext(), offset, target, addend);
    }
  }
  if (!pointers.empty())
    global.setRelocationsAttr(builder_.getArrayAttr(llvm::to_vector(llvm::make_second_range(pointers))));
}

}  // namespace oxide::mir
