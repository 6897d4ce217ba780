#include "data/encode.hpp"

#include <algorithm>
#include <oxide/support/text.hpp>

#include "data/scalars.hpp"

namespace oxide::launch {
namespace {

std::vector<Field> sized_fields(std::vector<Field> fields) {
  std::erase_if(fields, [](const Field& field) { return field.type.size == 0; });
  return fields;
}

bool has_field(const std::vector<Field>& fields, const std::string& name) {
  return std::ranges::find(fields, name, &Field::name) != fields.end();
}

// Whether `value` is written for the only field itself, as 3 is in `{ Some: 3 }`.
bool stands_for_field(const std::vector<Field>& fields, const Field& only, Value value) {
  if (value.is_scalar()) return true;
  if (is_scalar(only.type)) return false;
  const std::vector<Value> items = value.items();
  if (value.is_map()) return items.empty() || !has_field(fields, items[0].key());
  const bool one_element = only.type.kind == Kind::array && only.type.count == 1;
  return items.size() != 1 || (one_element && !items[0].is_list());
}

}  // namespace

void Encoder::write(const Type& type, Value value, std::uint64_t offset, const std::string& path) {
  if (is_scalar(type)) return parse_scalar(type, value, &bytes_[offset]);
  switch (type.kind) {
    case Kind::array: return write_array(type.element[0], type.count, type.name, value, offset, path);
    case Kind::structure: return write_fields(type.name, type.fields, value, offset, path);
    case Kind::enumeration: return write_enum(type, value, offset, path);
    case Kind::pointer:
    case Kind::slice:
      if (!on_pointer_)
        throw ConfigError(value, concat("a buffer cannot be given a pointer (", type.name, ")"));
      return on_pointer_(type, value, offset, path);
    default:
      return write_array({.name = "u8", .kind = Kind::unsigned_integer, .size = 1}, type.size,
                         "the bytes of " + type.name, value, offset, path);
  }
}

void Encoder::write_array(const Type& element, std::uint64_t count, const std::string& owner, Value value,
                          std::uint64_t offset, const std::string& path) {
  const std::vector<Value> items = value.items();
  if (!value.is_list() || items.size() != count) {
    throw ConfigError(value, concat("expected a list of ", count, " for ", owner, ", not ", describe(value)));
  }
  for (std::uint64_t i = 0; i < count; ++i) {
    write(element, items[i], offset + i * element.size, path + "." + std::to_string(i));
  }
}

void Encoder::write_fields(const std::string& owner, const std::vector<Field>& fields, Value value,
                           std::uint64_t offset, const std::string& path) {
  const auto write_field = [&](const Field& field, Value given) {
    write(field.type, given, offset + field.offset, path + "." + field.name);
  };
  const std::vector<Field> needed = sized_fields(fields);
  if (needed.size() == 1 && stands_for_field(fields, needed[0], value)) return write_field(needed[0], value);

  const std::vector<Value> items = value.items();
  const std::string listing =
      needed.empty() ? "it has no fields" : "its fields are " + join(names_of(needed), ", ");
  if (!value.is_map()) {
    const std::vector<Field>& listed = items.size() == fields.size() ? fields : needed;
    if (items.size() != listed.size() || (value.is_scalar() && !value.text().empty())) {
      throw ConfigError(value, concat("expected the fields of ", owner, ", not ", describe(value)), listing);
    }
    for (std::size_t i = 0; i < items.size(); ++i) write_field(listed[i], items[i]);
    return;
  }
  for (const Value& item : items) {
    const auto field = std::ranges::find(fields, item.key(), &Field::name);
    if (field == fields.end()) {
      throw ConfigError(item, concat(owner, " has no field `", item.key(), "`"),
                        suggest(item.key(), names_of(fields), "fields"));
    }
    write_field(*field, item);
  }
  for (const Field& field : needed) {
    if (!value[field.name].present()) {
      throw ConfigError(value, concat("the field `", field.name, "` of ", owner, " is missing"), listing);
    }
  }
}

void Encoder::write_enum(const Type& type, Value value, std::uint64_t offset, const std::string& path) {
  const std::vector<std::string> names = names_of(type.variants);
  if (!value.is_scalar() && !(value.is_map() && value.items().size() == 1)) {
    throw ConfigError(value, concat("expected a variant of ", type.name, ", not ", describe(value)),
                      "write `Name` or `{ Name: fields }`; the variants are " + join(names, ", "));
  }
  const Value payload = value.is_map() ? value.items()[0] : Value();
  const std::string name = payload.present() ? payload.key() : value.text();
  const auto variant = std::ranges::find(type.variants, name, &manifest::Variant::name);
  if (variant == type.variants.end()) {
    throw ConfigError(value, concat(type.name, " has no variant `", name, "`"),
                      suggest(name, names, "variants"));
  }
  if (payload.present()) {
    write_fields(name, variant->fields, payload, offset, path);
  } else if (!sized_fields(variant->fields).empty()) {
    throw ConfigError(value, concat("the variant `", name, "` has fields"),
                      concat("write { ", name, ": ... }"));
  }
  std::ranges::copy(variant->tag, &bytes_[offset + variant->tag_offset]);
  if (active_variant(type, &bytes_[offset]) != &*variant) {
    throw ConfigError(value, concat("`", name, "` of ", type.name, " cannot hold this value"),
                      "these bytes stand for another variant");
  }
}

Bytes encode(const Type& type, Value value) {
  Bytes bytes(type.size, '\0');
  Encoder(bytes).write(type, value, 0);
  return bytes;
}

std::string suggest(const std::string& word, const std::vector<std::string>& names, const std::string& what) {
  if (const std::string best = nearest(word, names); !best.empty()) return "did you mean `" + best + "`?";
  return names.empty() ? "there are no " + what : concat("the ", what, " are ", join(names, ", "));
}

}  // namespace oxide::launch
