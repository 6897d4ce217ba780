// The importer's statics, constant memory and vtables.
#include "import/globals.hpp"

#include <llvm/ADT/StringExtras.h>

#include "dialect/statics.hpp"
#include "import/importer.hpp"

namespace oxide::mir {
namespace {

// If the type holds a shared-memory marker, the alignment that its markers ask for.
std::optional<std::uint64_t> shared_alignment(const Layout& layout) {
  if (layout.item == "cuda_oxide_shared") return layout.const_args.at(0).getLimitedValue();
  if (layout.kind == Layout::Kind::array) return shared_alignment(layout.element());
  std::optional<std::uint64_t> most;
  const auto include = [&](const auto& whole) {
    for (const Field& field : whole.fields) most = std::max(most, shared_alignment(*field.layout));
  };
  include(layout);
  llvm::for_each(layout.variants, include);
  return most;
}

// Where a global lives, and who else sees it.
struct Placement {
  Space space = Space::global;
  std::uint64_t align = 1;
  bool pinned = false;
  bool per_thread = false;
  bool host_writes = false;
};

// Throws Unsupported.
void check_shared(Node allocation, const Layout& layout, const Placement& placement) {
  const std::string name = "`" + std::string(allocation["name"].text()) + "`";
  if (!llvm::isPowerOf2_64(placement.align))
    throw Unsupported("an alignment of " + std::to_string(placement.align) + " for " + name);
  if (layout.size == 0) return;
  // Most types have no other way to say that they start with nothing.
  const bool is_blank = placement.pinned && allocation.list("relocations").empty() &&
                        allocation["bytes"].text().find_first_not_of('0') == std::string_view::npos;
  if (!allocation.flag("uninit") && !is_blank)
    throw Unsupported("an initial value for the shared-memory static " + name);
  if (!allocation.flag("mutable"))
    throw Unsupported("the immutable shared-memory static " + name, "declare it as a `static mut`");
}

// Throws Unsupported.
Placement place_static(const Program& program, Node allocation) {
  const Layout& layout = program.layout(allocation["type"]);
  const std::optional<std::uint64_t> shared = shared_alignment(layout);
  llvm::StringRef section = allocation.text_or_empty("section");
  Placement placement{.pinned = section.consume_front("cuda_oxide_")};
  if (!placement.pinned) section = shared ? "shared" : "global";
  if (!llvm::is_contained({"global", "shared", "constant", "local"}, section)) {
    throw Unsupported("the section `cuda_oxide_" + section.str() + "`",
                      "the memory spaces are `global`, `shared`, `constant` and `local`");
  }
  if (shared && section != "shared")
    throw Unsupported("`" + std::string(layout.name) + "` in " + section.str() + " memory");
  placement.space = symbolizeSpace(section).value_or(Space::global);
  if (placement.space == Space::shared) {
    placement.align = std::max<std::uint64_t>(shared.value_or(1), 1);
    check_shared(allocation, layout, placement);
    return placement;
  }
  if (!allocation.flag("mutable")) return placement;
  placement.per_thread = section == "local";
  const Node span = program.root()["spans"].at(allocation["span"].number());
  const bool is_users = program.root()["files"].at(span.at(0).number()).flag("user");
  placement.host_writes = !placement.per_thread && (placement.pinned || is_users);
  return placement;
}

bool is_static_only(const Layout& layout) {
  if (layout.item == "cuda_oxide_static_only") return true;
  if (layout.kind == Layout::Kind::array) return is_static_only(layout.element());
  const auto holds_one = [](const auto& whole) {
    return llvm::any_of(whole.fields, [](const Field& field) { return is_static_only(*field.layout); });
  };
  return holds_one(layout) || llvm::any_of(layout.variants, holds_one);
}

}  // namespace

void refuse_static_only(const Layout& layout) {
  if (is_static_only(layout)) {
    throw Unsupported("a `SharedArray` outside a static",
                      "declare it as `static mut NAME: SharedArray<T, N> = SharedArray::UNINIT;`");
  }
}

void expose_statics(mlir::ModuleOp module) {
  for (GlobalOp global : module.getOps<GlobalOp>()) {
    if (global->hasAttr(host_visible_attribute)) global.setPublic();
  }
}

std::string bytes_of(Node allocation, std::uint64_t offset, std::uint64_t size) {
  const llvm::StringRef hex = allocation["bytes"].text();
  const bool whole = size == UINT64_MAX;
  std::string bytes;
  if ((!whole && std::max(offset, size) > hex.size()) ||
      !llvm::tryGetFromHex(whole ? hex : hex.substr(offset * 2, size * 2), bytes) ||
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
  Placement placement;
  try {
    if (is_static) placement = place_static(program_, allocation);
  } catch (const Unsupported& refusal) {
    return unsupported_symbol(where, refusal);
  }
  const bool shared = placement.space == Space::shared;

  // PTX has no empty variables.
  const std::uint64_t size = std::max<std::uint64_t>(allocation["bytes"].text().size() / 2, 1);
  const std::string name =
      is_static ? std::string(allocation["name"].text()) : "constant_" + std::to_string(index);
  // A static that was placed for the host to write stays, even if no kernel uses it.
  const char* visibility = placement.pinned && placement.host_writes ? "public" : "private";
  const bool writable = shared || (placement.space == Space::global && allocation.flag("mutable"));
  auto global =
      GlobalOp::create(builder_, where, builder_.getStringAttr(visibility), placement.space, writable,
                       unique_name(name), size, std::max(allocation["align"].number(), placement.align),
                       nullptr, nullptr, is_static ? builder_.getStringAttr(name) : nullptr);
  if (placement.pinned) global->setAttr(pinned_attribute, builder_.getUnitAttr());
  if (placement.per_thread) global->setAttr(per_thread_attribute, builder_.getUnitAttr());
  if (placement.host_writes)
    global->setAttr(host_visible_attribute, builder_.getIndexAttr(static_cast<std::int64_t>(index)));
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
