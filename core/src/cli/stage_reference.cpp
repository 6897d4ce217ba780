#include "cli/stage_reference.hpp"

#include <cctype>
#include <deque>
#include <map>
#include <span>
#include <utility>

namespace oxide::core {
namespace {

constexpr std::size_t most_choices_in_a_cell = 12;

constexpr const char* introduction = R"(# Stages

A [config](configs.md) names a stage in `use`, and gives its options under `with` or as [settings](configs.md#settings). Every stage also has the option `timeout`: the seconds after which it is stopped.

This page is made from the plugins' declarations, by `oxide-pipeline stages --markdown > docs/stages.md`.

)";

std::string code(const std::string& text) {
  return "`" + text + "`";
}

std::string codes(Names names) {
  for (std::string& name : names) name = code(name);
  return join(names, ", ");
}

std::string row(const Names& cells) {
  std::string out = "|";
  for (const std::string& cell : cells) {
    out += cell.empty() ? " |" : " " + replaced(replaced(cell, "|", "\\|"), "\n", " ") + " |";
  }
  return out + "\n";
}

std::string head(const Names& cells) {
  return row(cells) + "|" + join(Names(cells.size(), "---"), "|") + "|\n";
}

/// Plugins differ in how they start and end their help.
std::string sentence(std::string help) {
  if (help.empty()) return help;
  const bool starts_with_word = help.substr(0, help.find(' ')).find_first_of("_.-") == std::string::npos;
  if (starts_with_word) help[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(help[0])));
  return help.ends_with('.') ? help : help + ".";
}

/// As GitHub makes it.
std::string anchor(const std::string& heading) {
  std::string out = replaced(lower_case(heading), " ", "-");
  std::erase_if(out, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c != '_'; });
  return "#" + out;
}

/// A record or a long list of choices gets a heading where it first appears, and a link wherever it is used.
class Writer {
 public:
  std::string stage(const StageType& type) {
    stage_ = type.name;
    std::string out = "## " + type.name + "\n\n" + sentence(type.help) + "\n\nTakes: " + describe_input(type);
    if (!type.exclusive_resource.empty()) out += ". Needs alone: " + type.exclusive_resource;
    out += ".\n";
    if (!type.outputs.empty()) out += "\n" + head({"output", "kind", "holds"});
    for (const OutputType& output : type.outputs)
      out += row({code(output.name), describe_kind(output), sentence(output.help)});
    const auto own = std::span(type.options.children).first(type.options.children.size() - 1);
    if (!own.empty()) out += "\n" + table("option", own);
    for (; !waiting_.empty(); waiting_.pop_front()) {
      const auto& [heading, option] = waiting_.front();
      out += "\n### " + heading + "\n\n" +
             (option->type == OXIDE_TYPE_CHOICE ? codes(option->choices) + "\n"
                                                : table("key", option->children));
    }
    return out;
  }

 private:
  std::string table(const std::string& what, std::span<const OptionType> options) {
    std::string out = head({what, "value", "default", "meaning"});
    for (const OptionType& option : options) {
      std::string fallback = option.required ? "required" : "";
      if (option.default_value)
        fallback = option.default_value->empty() ? "empty" : code(*option.default_value);
      out += row({code(option.name), value(option, option.name), fallback, sentence(option.help)});
    }
    return out;
  }

  std::string value(const OptionType& type, const std::string& name) {
    switch (type.type) {
      case OXIDE_TYPE_CHOICE:
        if (type.choices.size() <= most_choices_in_a_cell) return "one of " + codes(type.choices);
        return "one of [these](" + section(type, "choices of " + name) + ")";
      case OXIDE_TYPE_RECORD: return "a map of [these keys](" + section(type, "keys in " + name) + ")";
      case OXIDE_TYPE_LIST:
        if (type.describe() != "a list" || type.children.front().type == OXIDE_TYPE_ANY) break;
        return "a list, each item " + value(type.children.front(), name);
      case OXIDE_TYPE_MAP:
        if (type.children.front().type == OXIDE_TYPE_ANY) return "any map";
        return "a map from names to " + value(type.children.front(), name);
      case OXIDE_TYPE_ONE_OF: return forms(type, name);
      default: break;
    }
    return type.describe();
  }

  std::string forms(const OptionType& type, const std::string& name) {
    Names all;
    all.reserve(type.children.size());
    for (const OptionType& form : type.children)
      all.push_back(value(form, name) + (form.help.empty() ? "" : " (" + form.help + ")"));
    return join(all, all.size() > 2 ? ", or " : " or ");
  }

  static std::string fingerprint(const OptionType& type) {
    std::string text = concat(type.type, " ", join(type.choices, " "));
    for (const OptionType& child : type.children) {
      text += concat("(", child.name, " ", child.help, " ", child.required, child.default_value.value_or("-"),
                     fingerprint(child), ")");
    }
    return text;
  }

  std::string section(const OptionType& type, const std::string& title) {
    const auto [known, is_new] = anchors_.try_emplace(fingerprint(type));
    if (is_new) {
      std::string heading = stage_ + ": " + title;
      if (const int count = ++headings_[heading]; count > 1) heading += concat(" (", count, ")");
      known->second = anchor(heading);
      waiting_.emplace_back(heading, &type);
    }
    return known->second;
  }

  std::string stage_;
  std::map<std::string, std::string> anchors_;
  std::map<std::string, int> headings_;
  std::deque<std::pair<std::string, const OptionType*>> waiting_;
};

}  // namespace

std::string describe_input(const StageType& type) {
  if (type.input_kinds.empty()) return "nothing";
  std::string text = has(type.input_kinds, "*") ? "any kind" : join(type.input_kinds, " or ");
  if (type.many_inputs) text += "; several sources";
  if (type.input_optional) text += "; optional";
  if (type.survives_failure) text += "; runs if any source succeeded";
  return text;
}

std::string describe_kind(const OutputType& output) {
  return output.kind.empty() ? "the kind that " + quote(output.kind_option) + " names" : output.kind;
}

std::string stage_reference(const Registry& registry, const std::string& name) {
  Writer writer;
  if (!name.empty()) return writer.stage(registry.require(name));
  std::string index = head({"stage", "what it does"});
  std::string sections;
  for (const auto& [stage, type] : registry.types()) {
    index += row({concat("[", code(stage), "](", anchor(stage), ")"), sentence(type.help)});
    sections += "\n" + writer.stage(type);
  }
  return introduction + index + sections;
}

}  // namespace oxide::core
