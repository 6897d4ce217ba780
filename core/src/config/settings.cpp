#include "config/settings.hpp"

#include <algorithm>
#include <utility>

#include "config/arithmetic.hpp"
#include "config/axes.hpp"
#include "config/scalars.hpp"

namespace oxide::core {
namespace {

std::string without_spaces_around(const std::string& text) {
  const auto first = text.find_first_not_of(' ');
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(' ') - first + 1);
}

}  // namespace

Settings::Settings(const Config& config, std::vector<std::size_t> entries, std::set<std::string>& used)
    : config_(config), entries_(std::move(entries)), used_(used) {}

const Node& Settings::value_of(const Node& written, const std::string& name) {
  if (const auto done = expanded_.find(&written); done != expanded_.end()) {
    axes_read_ |= done->second.axes;
    return done->second.value;
  }
  if (const auto first = std::ranges::find(expanding_, &written); first != expanding_.end()) {
    const Names circle(expanding_names_.begin() + (first - expanding_.begin()), expanding_names_.end());
    throw UsageError(written.at,
                     "settings refer to each other in a circle: " + join(circle, " -> ") + " -> " + name);
  }
  if (expanding_.size() >= max_config_depth) {
    throw UsageError(written.at, "settings refer to each other more than 64 levels deep");
  }
  config_.copies.spend(written, written.at);
  expanding_.push_back(&written);
  expanding_names_.push_back(name);
  const AxisSet before = std::exchange(axes_read_, 0);
  Node value = written;
  try {
    expand(value);
  } catch (const UsageError&) {
    axes_read_ |= before;
    throw;
  }
  expanding_.pop_back();
  expanding_names_.pop_back();
  const Expanded& done = expanded_[&written] = {std::move(value), axes_read_};
  axes_read_ |= before;
  return done.value;
}

const AxisEntry& Settings::entry_of(std::size_t axis) {
  axes_read_ |= axis_bit(axis);
  return config_.axes[axis].entries[entries_[axis]];
}

std::optional<std::size_t> Settings::find_axis(const std::string& name) const {
  const auto found = std::ranges::find(config_.axes, name, &Axis::name);
  if (found == config_.axes.end() || config_.pack) return std::nullopt;
  return found - config_.axes.begin();
}

const Node& Settings::use_key(std::size_t axis, const Node& key) {
  const std::string& name = config_.axes[axis].name;
  used_.insert({name, name + "." + key.key});
  return value_of(key, name + "." + key.key);
}

const Node* Settings::find_key(const std::string& name) {
  const Node* found = nullptr;
  std::size_t owner = 0;
  for (std::size_t axis = 0; axis < config_.axes.size(); ++axis) {
    if (!has(config_.axes[axis].keys, name)) continue;
    const Node* key = entry_of(axis).value.find(name);
    // In `{ n: ${n} }` the reference is to the setting or axis.
    if (key == nullptr || (!expanding_.empty() && expanding_.back() == key)) continue;
    if (found != nullptr) {
      throw UsageError(key->key_at,
                       concat("the axes ", quote(config_.axes[owner].name), " and ",
                              quote(config_.axes[axis].name), " both set ", quote(name)),
                       concat("remove one, or choose with ${", config_.axes[axis].name, ".", name, "}"));
    }
    found = key;
    owner = axis;
  }
  return found != nullptr ? &use_key(owner, *found) : nullptr;
}

const Node& Settings::use_axis(std::size_t axis) {
  const Node& value = entry_of(axis).value;
  const std::string& name = config_.axes[axis].name;
  used_.insert(name);
  if (!value.is_map() || config_.axes[axis].is_option()) return value_of(value, name);
  Node whole{.shape = Node::Shape::Map, .at = value.at, .key = value.key, .key_at = value.key_at};
  for (const Node& key : value.items) {
    if (key.key != entry_name_key) whole.items.push_back(use_key(axis, key));
  }
  return made_.emplace_back(std::move(whole));
}

const Node* Settings::use(const std::string& name) {
  if (const Node* key = find_key(name)) {
    used_.insert(name);
    return key;
  }
  if (const auto axis = find_axis(name)) return &use_axis(*axis);
  const auto written = std::ranges::find(config_.settings, name, &Node::key);
  if (written == config_.settings.end()) return nullptr;
  used_.insert(name);
  return &value_of(*written, name);
}

std::optional<Node> Settings::use_entry(const Node& reference, const Names& keys) {
  const auto axis = find_axis(whole_reference(reference));
  if (!axis || !entry_of(*axis).value.is_map()) return std::nullopt;
  const Node& entry = entry_of(*axis).value;
  Node chosen{.shape = Node::Shape::Map, .at = entry.at};
  for (const Node& key : entry.items) {
    if (has(keys, key.key)) chosen.items.push_back(use_key(*axis, key));
  }
  return chosen;
}

const Node& Settings::require_key(std::size_t axis, const std::string& name, const Location& at) {
  const AxisEntry& entry = entry_of(axis);
  const Axis& owner = config_.axes[axis];
  if (const Node* key = entry.value.find(name)) return use_key(axis, *key);
  if (name == entry_name_key) {
    used_.insert(owner.name);
    return made_.emplace_back(Node{.shape = Node::Shape::Scalar, .text = name_of(entry), .at = at});
  }
  if (has(owner.keys, name)) return made_.emplace_back(Node{.at = at});
  throw UsageError(at, "no entry of the axis " + quote(owner.name) + " has a key " + quote(name),
                   suggest(name, owner.keys, "keys"));
}

std::string Settings::name_of(const AxisEntry& entry) {
  if (entry.title.is_null()) return entry.name;
  return spell(value_of(entry.title, entry.name));
}

const Node& Settings::require(const std::string& name, const Location& at) {
  if (const Node* value = use(name)) return *value;
  if (const auto dot = name.rfind('.'); dot != std::string::npos) {
    if (std::cmp_greater(std::ranges::count(name, '.'), max_config_depth))
      throw UsageError(at, "this reference reaches more than 64 levels deep");
    const std::string outer = name.substr(0, dot);
    const std::string key = name.substr(dot + 1);
    const auto axis = find_axis(outer);
    if (axis && (!config_.axes[*axis].keys.empty() || key == entry_name_key))
      return require_key(*axis, key, at);
    const Node& value = require(outer, at);
    const std::int64_t index = value.is_list() ? parse_integer(key).value_or(-1) : -1;
    if (index >= 0 && std::cmp_less(index, value.items.size()))
      return value.items[static_cast<std::size_t>(index)];
    if (const Node* item = value.find(key)) return *item;
    throw UsageError(at, quote(outer) + " is " + value.describe() + " with no item " + quote(key),
                     value.is_map() ? suggest(key, names_of(value.items, &Node::key), "keys") : "");
  }
  Names known = names_of(config_.settings, &Node::key);
  for (const Axis& axis : config_.axes) {
    // Other entries have it, and this one leaves the option at its default.
    if (has(axis.keys, name) && (expanding_.empty() || expanding_.back()->key != name))
      return made_.emplace_back(Node{.at = at});
    known.push_back(axis.name);
    known.insert(known.end(), axis.keys.begin(), axis.keys.end());
  }
  std::erase(known, name);
  const std::string best = closest(name, known);
  throw UsageError(at, "there is no setting " + quote(name),
                   best.empty() ? "add it under 'settings', or write '$${' for a literal '${'"
                                : "did you mean " + quote(best) + "?");
}

std::string Settings::text_of(const std::string& expression, const Location& at) {
  if (is_reference(expression)) {
    const Node& value = require(expression, at);
    if (!value.is_scalar()) {
      throw UsageError(at, "the setting " + quote(expression) + " is " + value.describe() +
                               ", so it cannot be part of a longer value");
    }
    budget_.spend(value, at);
    config_.copies.spend(value, at);
    return value.text;
  }
  return std::to_string(evaluate(expression, at, [&](const std::string& name) {
    const Node& value = require(name, at);
    const auto integer = parse_integer(value.text);
    if (integer) return *integer;
    throw UsageError(at,
                     "arithmetic needs integers, but the setting " + quote(name) + " is " + value.describe());
  }));
}

void Settings::expand_scalar(Node& node) {
  const std::string& text = node.text;
  std::string out;
  std::size_t done = 0;
  for (auto open = text.find("${"); open != std::string::npos; open = text.find("${", done)) {
    out += text.substr(done, open - done);
    if (open > done && text[open - 1] == '$') {
      out += '{';
      done = open + 2;
      continue;
    }
    const auto close = text.find('}', open);
    if (close == std::string::npos) {
      throw UsageError(node.at, "this '${' is never closed", "add '}', or write '$${' for a literal '${'");
    }
    const std::string expression = without_spaces_around(text.substr(open + 2, close - open - 2));
    if (open == 0 && close + 1 == text.size() && is_reference(expression)) {
      const Node& value = require(expression, node.at);
      budget_.spend(value, node.at);
      config_.copies.spend(value, node.at);
      node.assign(value);
      return;
    }
    out += text_of(expression, node.at);
    done = close + 1;
  }
  node.text = out + text.substr(done);
}

void Settings::expand(Node& node) {
  if (node.is_scalar()) {
    expand_scalar(node);
    return;
  }
  for (Node& item : node.items) expand(item);
}

std::string whole_reference(const Node& node) {
  if (!node.is_scalar() || !node.text.starts_with("${") || !node.text.ends_with('}')) return {};
  const std::string name = without_spaces_around(node.text.substr(2, node.text.size() - 3));
  return is_identifier(name) ? name : std::string();
}

std::string escape_references(const std::string& text) {
  return replaced(text, "${", "$${");
}

}  // namespace oxide::core
