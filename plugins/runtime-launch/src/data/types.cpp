#include "data/types.hpp"

#include <algorithm>
#include <cstring>
#include <oxide/plugin.hpp>

namespace oxide::launch {
namespace {

void collect(const Type& type, std::uint64_t offset, std::vector<Leaf>& all) {
  if (type.size == 0) return;
  if (type.kind == Kind::array) {
    const Type& element = type.element[0];
    for (std::uint64_t i = 0; i < type.count; ++i) collect(element, offset + i * element.size, all);
  } else if (type.kind == Kind::structure) {
    for (const Field& field : type.fields) collect(field.type, offset + field.offset, all);
  } else {
    all.push_back({offset, &type});
  }
}

bool same_field(const Field& a, const Field& b) {
  return a.name == b.name && a.offset == b.offset && same_layout(a.type, b.type);
}

bool same_variant(const manifest::Variant& a, const manifest::Variant& b) {
  return a.name == b.name && a.tag_offset == b.tag_offset && a.tag == b.tag &&
         std::ranges::equal(a.fields, b.fields, same_field);
}

const Type& unwrapped(const Type& type) {
  const Type* inner = &type;
  while (const Field* field = sole_field(*inner)) {
    if (field->type.size != type.size) break;
    inner = &field->type;
  }
  return *inner;
}

}  // namespace

std::vector<Leaf> leaves(const Type& type) {
  std::vector<Leaf> all;
  collect(type, 0, all);
  return all;
}

const Field* sole_field(const Type& type) {
  const auto sized = [](const Field& field) { return field.type.size != 0; };
  if (type.kind != Kind::structure || std::ranges::count_if(type.fields, sized) != 1) return nullptr;
  return &*std::ranges::find_if(type.fields, sized);
}

const manifest::Variant* active_variant(const Type& type, const char* at) {
  const manifest::Variant* untagged = nullptr;
  for (const manifest::Variant& variant : type.variants) {
    if (!variant.tag.empty()) {
      if (std::memcmp(at + variant.tag_offset, variant.tag.data(), variant.tag.size()) == 0) return &variant;
    } else if (untagged == nullptr) {
      untagged = &variant;
    }
  }
  return untagged;
}

bool is_scalar(const Type& type) {
  switch (type.kind) {
    case Kind::boolean: return type.size == 1;
    case Kind::character: return type.size == 4;
    case Kind::signed_integer:
    case Kind::unsigned_integer: return type.size >= 1 && type.size <= 16;
    case Kind::floating: return type.size == 2 || type.size == 4 || type.size == 8;
    default: return false;
  }
}

bool same_layout(const Type& first, const Type& second) {
  const Type& a = unwrapped(first);
  const Type& b = unwrapped(second);
  if (a.size == 0 && b.size == 0) return true;
  return a.kind == b.kind && a.size == b.size && a.count == b.count &&
         std::ranges::equal(a.element, b.element, same_layout) &&
         std::ranges::equal(a.fields, b.fields, same_field) &&
         std::ranges::equal(a.variants, b.variants, same_variant);
}

std::uint64_t element_count(const Shape& shape) {
  std::uint64_t count = 1;
  for (const std::uint64_t extent : shape) {
    if (__builtin_mul_overflow(count, extent, &count)) throw Error("the shape has too many elements");
  }
  return count;
}

}  // namespace oxide::launch
