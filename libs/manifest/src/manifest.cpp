#include "oxide/manifest.hpp"

#include <algorithm>
#include <array>
#include <oxide/plugin.hpp>

#include "oxide/support/files.hpp"
#include "oxide/support/json.hpp"
#include "oxide/support/text.hpp"

namespace oxide::manifest {
namespace {

constexpr std::string_view format_name = "oxide-manifest";
// Written only with appended buffers. A reader that skipped those would launch with too few arguments.
constexpr int format_version = 2;
constexpr std::uint64_t most_appended_bytes = 1 << 30;
constexpr std::size_t longest_buffer_name = 64;

// In the order of Kind.
constexpr std::array<std::string_view, 11> kind_names{"opaque",  "bool",  "char",  "int",    "uint", "float",
                                                      "pointer", "slice", "array", "struct", "enum"};

json::value encode(const Type& type);
json::value encode(const Field& field);
json::value encode(const Variant& variant);
json::value encode(const Parameter& parameter);
json::value encode(const Kernel& kernel);
json::value encode(const Global& global);

json::value encode(std::uint8_t byte) {
  return byte;
}

json::value encode(const std::string& name) {
  return json::string(name);
}

json::value encode(const Withheld& function) {
  return {{"name", function.name}, {"reason", function.reason}};
}

json::value encode(const Slot& slot) {
  return {{"offset", slot.offset}, {"size", slot.size}, {"align", slot.align}};
}

json::value encode(const AppendedBuffer& buffer) {
  return {{"name", buffer.name},
          {"element", encode(buffer.element)},
          {"count", buffer.count},
          {"description", buffer.description}};
}

template <class T>
json::array encode(const std::vector<T>& items) {
  json::array list;
  for (const T& item : items) list.push_back(encode(item));
  return list;
}

json::value encode(const Type& type) {
  json::object object{{"name", type.name},
                      {"kind", kind_names.at(static_cast<std::size_t>(type.kind))},
                      {"size", type.size},
                      {"align", type.align}};
  if (type.writable) object["writable"] = true;
  if (type.kind == Kind::array) object["count"] = type.count;
  if (!type.element.empty()) object["element"] = encode(type.element[0]);
  if (!type.fields.empty()) object["fields"] = encode(type.fields);
  if (!type.variants.empty()) object["variants"] = encode(type.variants);
  return object;
}

json::value encode(const Field& field) {
  return {{"name", field.name}, {"offset", field.offset}, {"type", encode(field.type)}};
}

json::value encode(const Variant& variant) {
  return {{"name", variant.name},
          {"tag_offset", variant.tag_offset},
          {"tag", encode(variant.tag)},
          {"fields", encode(variant.fields)}};
}

json::value encode(const Parameter& parameter) {
  return {{"name", parameter.name}, {"type", encode(parameter.type)}, {"slots", encode(parameter.slots)}};
}

json::value encode(const Contract& contract) {
  json::object object{{"domain", contract.domain},
                      {"u32_coordinates", contract.u32_coordinates},
                      {"min_shared_bytes", contract.min_shared_bytes},
                      {"max_shared_bytes", contract.max_shared_bytes},
                      {"min_compute_capability", contract.min_compute_capability},
                      {"requires", json::array(contract.requirements.begin(), contract.requirements.end())}};
  if (contract.block) object["block"] = json::array(contract.block->begin(), contract.block->end());
  return object;
}

json::value encode(const Kernel& kernel) {
  json::object object{{"name", kernel.name},
                      {"dynamic_stack", kernel.dynamic_stack},
                      {"frame_bytes", kernel.frame_bytes},
                      {"parameters", encode(kernel.parameters)}};
  const LaunchRules& launch = kernel.launch;
  if (launch.max_threads != 0) object["max_threads"] = launch.max_threads;
  if (launch.min_blocks != 0) object["min_blocks"] = launch.min_blocks;
  if (launch.cluster) object["cluster"] = json::array(launch.cluster->begin(), launch.cluster->end());
  if (launch.cooperative) object["cooperative"] = true;
  if (launch.contract) object["contract"] = encode(*launch.contract);
  if (!kernel.appended_buffers.empty()) object["appended_buffers"] = encode(kernel.appended_buffers);
  return object;
}

json::value encode(const Global& global) {
  return {{"name", global.name}, {"symbol", global.symbol}, {"type", encode(global.type)}};
}

const json::value& member(const json::value& object, std::string_view key) {
  const json::value* found = object.as_object().if_contains(key);
  if (found == nullptr) throw std::invalid_argument(concat("`", key, "` is missing"));
  return *found;
}

std::string text(const json::value& object, std::string_view key) {
  return std::string(member(object, key).as_string());
}

std::uint64_t number(const json::value& object, std::string_view key) {
  return member(object, key).to_number<std::uint64_t>();
}

bool flag(const json::value& object, std::string_view key) {
  return object.as_object().contains(key) && object.at(key).as_bool();
}

template <class Decode>
auto list(const json::value& object, std::string_view key, Decode decode) {
  std::vector<decltype(decode(object))> items;
  if (!object.as_object().contains(key)) return items;
  for (const json::value& item : object.at(key).as_array()) items.push_back(decode(item));
  return items;
}

void require_inside(const Type& type, std::uint64_t offset, std::uint64_t size) {
  if (offset > type.size || size > type.size - offset) {
    throw std::invalid_argument(concat("a part of `", type.name, "` lies outside it"));
  }
}

void check(const Type& type) {
  const auto check_fields = [&](const std::vector<Field>& fields) {
    for (const Field& field : fields) require_inside(type, field.offset, field.type.size);
  };
  check_fields(type.fields);
  for (const Variant& variant : type.variants) {
    check_fields(variant.fields);
    require_inside(type, variant.tag_offset, variant.tag.size());
  }
  std::uint64_t bytes = 0;
  if (type.kind == Kind::array &&
      (__builtin_mul_overflow(type.count, type.element[0].size, &bytes) || bytes != type.size)) {
    throw std::invalid_argument(concat("the elements of `", type.name, "` do not fill it"));
  }
  if (type.kind == Kind::pointer) require_inside(type, 0, 8);
  if (type.kind == Kind::slice) require_inside(type, 0, 16);
}

Type decode_type(const json::value& value);

Field decode_field(const json::value& value) {
  return {text(value, "name"), number(value, "offset"), decode_type(member(value, "type"))};
}

Variant decode_variant(const json::value& value) {
  return {text(value, "name"), number(value, "tag_offset"),
          list(value, "tag", [](const json::value& byte) { return byte.to_number<std::uint8_t>(); }),
          list(value, "fields", decode_field)};
}

Type decode_type(const json::value& value) {
  Type type{.name = text(value, "name"), .size = number(value, "size"), .align = number(value, "align")};
  // A kind from a later release is still a value of known size.
  const auto* kind = std::ranges::find(kind_names, text(value, "kind"));
  if (kind != kind_names.end()) type.kind = static_cast<Kind>(kind - kind_names.begin());
  type.writable = flag(value, "writable");
  if (type.kind == Kind::array) type.count = number(value, "count");
  if (type.kind == Kind::array || type.kind == Kind::pointer || type.kind == Kind::slice) {
    type.element.push_back(decode_type(member(value, "element")));
  }
  type.fields = list(value, "fields", decode_field);
  type.variants = list(value, "variants", decode_variant);
  check(type);
  return type;
}

Parameter decode_parameter(const json::value& value) {
  Parameter parameter{text(value, "name"), decode_type(member(value, "type"))};
  parameter.slots = list(value, "slots", [&](const json::value& item) {
    const Slot slot{number(item, "offset"), number(item, "size"), number(item, "align")};
    require_inside(parameter.type, slot.offset, slot.size);
    return slot;
  });
  return parameter;
}

template <class Number = std::uint32_t>
Number number_or_zero(const json::value& object, std::string_view key) {
  return object.as_object().contains(key) ? object.at(key).to_number<Number>() : 0;
}

std::optional<Dim3> shape(const json::value& object, std::string_view key) {
  if (!object.as_object().contains(key)) return std::nullopt;
  const auto extents =
      list(object, key, [](const json::value& item) { return item.to_number<std::uint32_t>(); });
  if (extents.size() != 3 || std::ranges::min(extents) == 0)
    throw std::invalid_argument(concat("`", key, "` is not three positive numbers"));
  return Dim3{extents[0], extents[1], extents[2]};
}

Contract decode_contract(const json::value& value) {
  const std::uint32_t domain = number_or_zero(value, "domain");
  if (domain < 1 || domain > 3) throw std::invalid_argument("`domain` is not 1, 2 or 3");
  return {domain,
          shape(value, "block"),
          flag(value, "u32_coordinates"),
          number_or_zero(value, "min_shared_bytes"),
          number_or_zero(value, "max_shared_bytes"),
          number_or_zero(value, "min_compute_capability"),
          list(value, "requires", [](const json::value& item) { return std::string(item.as_string()); })};
}

Global decode_global(const json::value& value) {
  return {text(value, "name"), text(value, "symbol"), decode_type(member(value, "type"))};
}

AppendedBuffer decode_appended_buffer(const json::value& value) {
  return {text(value, "name"), decode_type(member(value, "element")), number(value, "count"),
          value.as_object().contains("description") ? text(value, "description") : ""};
}

Kernel decode_kernel(const json::value& value) {
  LaunchRules launch{number_or_zero(value, "max_threads"), number_or_zero(value, "min_blocks"),
                     shape(value, "cluster"), flag(value, "cooperative")};
  if (value.as_object().contains("contract")) launch.contract = decode_contract(value.at("contract"));
  const std::vector<AppendedBuffer> appended = list(value, "appended_buffers", decode_appended_buffer);
  manifest::check(appended);
  return {text(value, "name"),
          list(value, "parameters", decode_parameter),
          flag(value, "dynamic_stack"),
          number_or_zero<std::uint64_t>(value, "frame_bytes"),
          launch,
          appended};
}

}  // namespace

Manifest read(const std::filesystem::path& path) {
  const json::value root = read_versioned_json(path, format_name, format_version);
  try {
    return {text(root, "arch"),
            list(root, "kernels", decode_kernel),
            flag(root, "unoptimized"),
            flag(root, "reports_panics"),
            list(root, "externals", [](const json::value& name) { return std::string(name.as_string()); }),
            list(root, "withheld",
                 [](const json::value& item) { return Withheld{text(item, "name"), text(item, "reason")}; }),
            list(root, "globals", decode_global)};
  } catch (const std::exception& error) {
    throw Error(concat("the kernel manifest ", path.string(), " is damaged: ", error.what()));
  }
}

void write(const std::filesystem::path& path, const Manifest& manifest) {
  const bool appends = std::ranges::any_of(
      manifest.kernels, [](const Kernel& kernel) { return !kernel.appended_buffers.empty(); });
  json::object root{{"format", format_name},
                    {"version", appends ? format_version : 1},
                    {"arch", manifest.arch},
                    {"unoptimized", manifest.unoptimized},
                    {"reports_panics", manifest.reports_panics},
                    {"kernels", encode(manifest.kernels)}};
  if (!manifest.externals.empty()) root["externals"] = encode(manifest.externals);
  if (!manifest.withheld.empty()) root["withheld"] = encode(manifest.withheld);
  if (!manifest.globals.empty()) root["globals"] = encode(manifest.globals);
  write_file(path, pretty_json(root));
}

void check(const std::vector<AppendedBuffer>& buffers) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
  for (const AppendedBuffer& buffer : buffers) {
    const auto require = [&](bool holds, const std::string& what) {
      if (!holds) throw std::invalid_argument(concat("the appended buffer `", buffer.name, "` must ", what));
    };
    const std::string& name = buffer.name;
    require(
        !name.empty() && name.size() <= longest_buffer_name && name.find_first_not_of(letters) == name.npos,
        concat("have a name of 1 to ", longest_buffer_name, " letters, digits, `_` and `-`"));
    require(std::ranges::count(buffers, name, &AppendedBuffer::name) == 1, "be the only one of that name");
    const Kind kind = buffer.element.kind;
    const std::uint64_t size = buffer.element.size;
    const bool is_integer = kind == Kind::signed_integer || kind == Kind::unsigned_integer;
    require((is_integer && size == 1) ||
                ((is_integer || kind == Kind::floating) && (size == 2 || size == 4 || size == 8)),
            "hold integers or floats of up to 64 bits");
    require(buffer.count <= most_appended_bytes / size, "be no larger than 1 GiB");
  }
}

void merge(Manifest& all, const Manifest& more) {
  const auto append = [](auto& list, const auto& rest) { list.insert(list.end(), rest.begin(), rest.end()); };
  append(all.kernels, more.kernels);
  append(all.externals, more.externals);
  append(all.globals, more.globals);
  append(all.withheld, more.withheld);
  all.unoptimized = all.unoptimized || more.unoptimized;
  all.reports_panics = all.reports_panics || more.reports_panics;
}

void require_linked(const Manifest& manifest) {
  if (manifest.externals.empty()) return;
  throw Error(concat("it calls `", join(manifest.externals, "`, `"), "`, which another module defines"),
              "link the two first, with the stage ptx-link");
}

}  // namespace oxide::manifest
