#include <algorithm>
#include <array>
#include <oxide/interface_hints.hpp>
#include <oxide/support/text.hpp>
#include <string_view>

namespace oxide::manifest {
namespace {

// The manifest does not tell pointers apart, but Rust's names for them do.
bool is_reference(const Type& type) {
  return type.name.starts_with('&');
}

bool is_code(const Type& type) {
  constexpr std::array<std::string_view, 4> functions{"fn(", "for<", "unsafe ", "extern "};
  const std::string_view name = type.name;
  if (type.kind != Kind::opaque) return false;
  if (name.starts_with('&') || name.starts_with('*'))
    return type.size == 16 && name.find("dyn ") != name.npos;
  return std::ranges::any_of(functions, [&](std::string_view start) { return name.starts_with(start); });
}

std::string condition(std::uint64_t offset, char relation, const std::vector<std::uint8_t>& bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text = concat(" ", offset) + relation;
  for (const std::uint8_t byte : bytes) text += {digits[byte / 16], digits[byte % 16]};
  return text;
}

// What shows that an enum at `base` has this variant.
std::string selection(const Type& type, const Variant& variant, std::uint64_t base) {
  if (!variant.tag.empty()) return condition(base + variant.tag_offset, '=', variant.tag);
  std::string text;
  for (const Variant& other : type.variants) {
    if (!other.tag.empty()) text += condition(base + other.tag_offset, '!', other.tag);
  }
  return text;
}

// `place` names the kernel, the parameter and its slot.
std::string addresses(const Type& type, const std::string& place, std::uint64_t offset,
                      const std::string& conditions) {
  if (is_code(type)) return concat(hint_prefix, "code ", place, " ", offset, conditions, "\n");
  if (is_reference(type)) {
    // Nothing is read through a reference to no bytes.
    if (!type.element.empty() && type.element[0].size == 0) return "";
    const std::string has_elements =
        type.kind == Kind::slice ? condition(offset + 8, '!', std::vector<std::uint8_t>(8)) : "";
    return concat(hint_prefix, "reference ", place, " ", offset, conditions, has_elements, "\n");
  }
  std::string hints;
  for (std::uint64_t i = 0; i < type.count; ++i) {
    hints += addresses(type.element[0], place, offset + i * type.element[0].size, conditions);
    if (hints.empty()) break;
  }
  for (const Field& field : type.fields)
    hints += addresses(field.type, place, offset + field.offset, conditions);
  for (const Variant& variant : type.variants) {
    for (const Field& field : variant.fields)
      hints +=
          addresses(field.type, place, offset + field.offset, conditions + selection(type, variant, offset));
  }
  return hints;
}

std::string kernel_hints(const Kernel& kernel) {
  std::string sizes;
  std::string hints;
  std::size_t position = 0;
  for (const Parameter& parameter : kernel.parameters) {
    // A host knows by itself where a slice points.
    if (parameter.slots.size() == 1)
      hints += addresses(parameter.type, concat(kernel.name, " ", parameter.name, " ", position), 0, "");
    for (const Slot& slot : parameter.slots) sizes += concat(" ", slot.size);
    position += parameter.slots.size();
  }
  for (const AppendedBuffer& buffer : kernel.appended_buffers) {
    sizes += " 8";
    hints += concat(hint_prefix, "appended ", kernel.name, " ", buffer.name, " ", buffer.bytes(), "\n");
  }
  return concat(hint_prefix, "takes ", kernel.name, sizes, "\n", hints);
}

}  // namespace

std::string interface_hints(const Manifest& manifest) {
  std::string hints;
  for (const Kernel& kernel : manifest.kernels) hints += kernel_hints(kernel);
  for (const Global& global : manifest.globals)
    hints += concat(hint_prefix, "static ", global.symbol, " ", global.name, "\n");
  return hints;
}

}  // namespace oxide::manifest
