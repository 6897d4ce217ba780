#include "config/settings.hpp"

#include <algorithm>
#include <utility>

#include "config/arithmetic.hpp"
#include "config/scalars.hpp"

namespace oxide::core {
namespace {

std::string without_spaces_around(const std::string& text) {
  const auto first = text.find_first_not_of(' ');
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(' ') - first + 1);
}

}  // namespace

Settings::Settings(std::vector<Node> written) : written_(std::move(written)) {}

const Node* Settings::use(const std::string& name) {
  if (const auto done = expanded_.find(name); done != expanded_.end()) return &done->second;
  const auto written = std::ranges::find(written_, name, &Node::key);
  if (written == written_.end()) return nullptr;

  if (const auto first = std::ranges::find(expanding_, name); first != expanding_.end()) {
    throw UsageError(written->at, "settings refer to each other in a circle: " +
                                      join({first, expanding_.end()}, " -> ") + " -> " + name);
  }
  if (expanding_.size() >= max_config_depth) {
    throw UsageError(written->at, "settings refer to each other more than 64 levels deep");
  }
  expanding_.push_back(name);
  Node value = *written;
  expand(value);
  expanding_.pop_back();
  return &expanded_.emplace(name, std::move(value)).first->second;
}

const Node& Settings::require(const std::string& name, const Location& at) {
  if (const Node* value = use(name)) return *value;
  const std::string best = closest(name, names_of(written_, &Node::key));
  throw UsageError(at, "there is no setting " + quote(name),
                   best.empty() ? "add it under 'settings', or write '$${' for a literal '${'"
                                : "did you mean " + quote(best) + "?");
}

std::string Settings::text_of(const std::string& expression, const Location& at) {
  if (is_identifier(expression)) {
    const Node& value = require(expression, at);
    if (!value.is_scalar()) {
      throw UsageError(at, "the setting " + quote(expression) + " is " + value.describe() +
                               ", so it cannot be part of a longer value");
    }
    budget_.spend(value, at);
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
    if (open == 0 && close + 1 == text.size() && is_identifier(expression)) {
      const Node& value = require(expression, node.at);
      budget_.spend(value, node.at);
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

std::vector<const Node*> Settings::unused() const {
  std::vector<const Node*> nodes;
  for (const Node& setting : written_) {
    if (!expanded_.contains(setting.key)) nodes.push_back(&setting);
  }
  return nodes;
}

std::string escape_references(const std::string& text) {
  return replaced(text, "${", "$${");
}

}  // namespace oxide::core
