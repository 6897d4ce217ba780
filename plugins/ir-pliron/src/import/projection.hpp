// From a place to a part of it, and what depends on an unsized place's metadata.
#pragma once

#include "import/builder.hpp"

namespace oxide::mir {

Place deref(const Operand& pointer);
/// The address, and the metadata if there is any.
Values pointer_to(const Place& place);

/// Of the place's variant, if it has been given one.
Place field(Builder& b, const Place& place, std::uint64_t index);
Place element(Builder& b, const Place& place, mlir::Value index);
mlir::Value length(Builder& b, const Place& place);

struct SizeAndAlign {
  mlir::Value size;
  mlir::Value align;
};
SizeAndAlign size_and_align(Builder& b, const Layout& layout, mlir::Value metadata);

/// The first words of every vtable.
enum VtableSlot : std::uint8_t { drop_slot, size_slot, align_slot };
mlir::Value vtable_entry(Builder& b, mlir::Value vtable, std::uint64_t slot, mlir::Type type);

mlir::Value read_discriminant(Builder& b, const Place& place, const Layout& result);
void write_discriminant(Builder& b, const Place& place, std::uint64_t variant);

}  // namespace oxide::mir
