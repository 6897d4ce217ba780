#include "plan/globals.hpp"

#include <algorithm>
#include <optional>
#include <oxide/support/text.hpp>

#include "data/encode.hpp"
#include "plan/options.hpp"

namespace oxide::launch {
namespace {

/// Of each contestant that has one, with its label.
using Manifests = std::vector<std::pair<std::string, manifest::Manifest>>;

Type type_of(const Manifests& manifests, Value all, Value spec) {
  std::optional<Type> found;
  for (const auto& [label, described] : manifests) {
    const auto [name, symbol, type] = find_global(label, described, spec);
    for (const Value& other : all.items()) {
      if (other.raw() == spec.raw()) break;
      if (find_global(label, described, other).symbol == symbol)
        throw ConfigError(spec, concat("`", other.key(), "` and `", spec.key(), "` are the same static"));
    }
    if (found && !same_layout(*found, type)) {
      throw ConfigError(spec, concat("the contestants disagree on the type of `", spec.key(),
                                     "`: ", found->name, " and ", type.name));
    }
    found = type;
  }
  if (!found)
    throw ConfigError(spec, concat("no contestant has a manifest that describes `", spec.key(), "`"));
  return *found;
}

// `ConstantMemory<[f32; 4]>` holds four elements, and `AtomicU32` one.
const Type& unwrapped(const Type& type) {
  const Type* inner = &type;
  for (const Field* field = sole_field(type); field != nullptr && field->type.size == type.size;
       field = sole_field(*inner))
    inner = &field->type;
  return *inner;
}

bool has_field(const Type& type, const std::string& name) {
  const Field* inner = sole_field(type);
  return std::ranges::find(type.fields, name, &Field::name) != type.fields.end() ||
         (inner != nullptr && has_field(inner->type, name));
}

// Otherwise it is a plain value.
bool is_buffer(const Type& type, Value spec) {
  if (!spec.is_map()) return false;
  const std::vector<std::string> keys = names_of(buffer_options());
  const Kind kind = unwrapped(type).kind;
  const bool takes_names = kind == Kind::structure || kind == Kind::enumeration;
  return std::ranges::any_of(spec.items(), [&](Value item) {
    return !has_field(type, item.key()) &&
           (!takes_names || std::ranges::find(keys, item.key()) != keys.end());
  });
}

Buffer make_global(const Context& context, const Manifests& manifests, Value spec) {
  const Type type = type_of(manifests, context.option("globals"), spec);
  const Type& inner = unwrapped(type);
  const Type& element = inner.kind == Kind::array ? inner.element[0] : inner;
  const std::uint64_t count = inner.kind == Kind::array ? inner.count : 1;
  Buffer buffer{.name = spec.key(), .spec = spec, .element = element, .shape = {count}};
  if (is_buffer(type, spec)) {
    for (const char* key : {"buffer", "fields"}) {
      if (spec[key].present()) throw ConfigError(spec[key], concat("`", key, "` belongs in `args`"));
    }
    check_buffer(spec, context.config_dir(), /*is_sized=*/true);
    buffer = make_buffer(spec.key(), element, spec, Generate::all, count);
  } else {
    buffer.initial = encode(type, spec);
  }
  if (buffer.count() != count) {
    throw ConfigError(spec, concat("`", spec.key(), "` is given ", buffer.count(), " elements, but its type ",
                                   type.name, " holds ", count));
  }
  buffer.is_global = true;
  buffer.blank = false;
  return buffer;
}

}  // namespace

manifest::Global find_global(const std::string& contestant, const manifest::Manifest& manifest, Value spec) {
  const std::string name = spec.key();
  const std::vector<manifest::Global>& all = manifest.globals;
  std::vector<manifest::Global> found;
  std::ranges::copy_if(all, std::back_inserter(found), [&](const auto& each) { return each.name == name; });
  if (found.empty()) {
    std::ranges::copy_if(all, std::back_inserter(found),
                         [&](const auto& each) { return each.name.ends_with("::" + name); });
  }
  if (found.empty()) {
    throw ConfigError(spec, concat("`", contestant, "` has no static `", name, "` that the host can write"),
                      all.empty() ? "it must be `#[constant]`, or be mutable and used by a kernel"
                                  : suggest(name, names_of(all), "statics"));
  }
  if (found.size() > 1) {
    throw ConfigError(spec, concat("`", name, "` could be ", join(names_of(found), " or ")),
                      "write more of its path, or rename one");
  }
  return found[0];
}

std::vector<Buffer> make_globals(const Context& context) {
  const std::vector<Value> specs = context.option("globals").items();
  if (specs.empty()) return {};
  Manifests manifests;
  for (const Artifact& input : context.inputs()) {
    if (!input.manifest.empty()) manifests.emplace_back(input.label, manifest::read(input.manifest));
  }
  std::vector<Buffer> buffers;
  buffers.reserve(specs.size());
  for (const Value& spec : specs) buffers.push_back(make_global(context, manifests, spec));
  return buffers;
}

}  // namespace oxide::launch
