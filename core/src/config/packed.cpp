#include "config/packed.hpp"

#include <algorithm>
#include <utility>

#include "config/scalars.hpp"

namespace oxide::core {
namespace {

UsageError damaged(const Node& node) {
  return {node.at, "this is not what 'pack' wrote", "make the pack again"};
}

const Node& part(const Node& map, const char* key) {
  static const Node nothing;
  const Node* node = map.find(key);
  return node != nullptr ? *node : nothing;
}

AxisSet read_axes(const Node& names, const Config& config) {
  AxisSet axes = 0;
  for (const Node& name : names.items) {
    const auto axis = std::ranges::find(config.axes, name.text, &Axis::name);
    if (axis == config.axes.end() || axis - config.axes.begin() >= 64) throw damaged(name);
    axes |= axis_bit(static_cast<std::size_t>(axis - config.axes.begin()));
  }
  return axes;
}

StageCase read_case(const Node& node, const Config& config) {
  reject_unknown_keys(node, {"use", "from", "with", "variants", "axes", "from_axes", "origin"}, "key",
                      "a packed stage");
  if (node.find("use") == nullptr) throw damaged(node);
  const Node& origin = part(node, "origin");
  StageCase read{
      .use = part(node, "use"),
      .from = part(node, "from"),
      .with = part(node, "with"),
      .axes = read_axes(part(node, "axes"), config),
      .origin = {part(origin, "stage").text, part(origin, "output").text, part(origin, "failure").text}};
  for (const Node& names : part(node, "from_axes").items)
    read.source_axes.push_back(read_axes(names, config));
  for (const Node& variant : part(node, "variants").items) {
    const std::int64_t index = parse_integer(variant.text).value_or(-1);
    if (index < 0 || !config.pack || std::cmp_greater_equal(index, config.pack->variants.size()))
      throw damaged(variant);
    read.variants.push_back(static_cast<std::size_t>(index));
  }
  return read;
}

}  // namespace

void read_pack(const Node& pack, Config& config) {
  if (part(pack, "format").text != pack_format) throw damaged(pack);
  if (parse_integer(part(pack, "version").text) != pack_version)
    throw UsageError(pack.at, "a later release made this pack", "start it with its own 'run'");
  PackConfig read{.history = pack.at.source->folder / part(pack, "history").text};
  for (const Node& name : part(pack, "axes").items)
    config.axes.push_back({.name = name.text, .at = name.at, .written = name});
  std::set<std::pair<std::size_t, std::string>> seen;
  for (const Node& variant : part(pack, "variants").items) {
    if (variant.items.size() != config.axes.size()) throw damaged(variant);
    read.variants.push_back(names_of(variant.items, &Node::text));
    for (std::size_t axis = 0; axis < config.axes.size(); ++axis) {
      const Node& value = variant.items[axis];
      if (seen.emplace(axis, value.text).second) config.axes[axis].entries.push_back({value, value.text});
    }
  }
  if (read.variants.empty() && !config.axes.empty()) throw damaged(pack);
  if (read.variants.empty()) read.variants.emplace_back();
  config.pack = std::move(read);
}

StageConfig read_packed_stage(const Node& stage, const Config& config) {
  StageConfig read{.label = stage.key, .at = stage.key_at};
  for (const Node& item : part(stage, "cases").items) read.cases.push_back(read_case(item, config));
  if (read.cases.empty()) read.cases.push_back(read_case(stage, config));
  return read;
}

}  // namespace oxide::core
