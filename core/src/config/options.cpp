#include "config/options.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <system_error>
#include <utility>

#include "config/scalars.hpp"

namespace oxide::core {
namespace {

namespace fs = std::filesystem;

bool shape_fits(const OptionType& type, const Node& node) {
  switch (type.type) {
    case OXIDE_TYPE_ANY: return true;
    case OXIDE_TYPE_LIST: return node.is_list();
    case OXIDE_TYPE_MAP:
    case OXIDE_TYPE_RECORD: return node.is_map();
    case OXIDE_TYPE_ONE_OF:
      return std::ranges::any_of(type.children, [&](const OptionType& it) { return shape_fits(it, node); });
    default: return node.is_scalar();
  }
}

bool is_number_or_flag(const OptionType& type) {
  return type.type == OXIDE_TYPE_BOOL || type.type == OXIDE_TYPE_INTEGER || type.type == OXIDE_TYPE_NUMBER;
}

std::string describe_list(const OptionType& item) {
  switch (item.type) {
    case OXIDE_TYPE_INTEGER: return "a list of integers";
    case OXIDE_TYPE_NUMBER: return "a list of numbers";
    case OXIDE_TYPE_STRING: return "a list of text";
    default: return "a list";
  }
}

void relocate(Node& node, const Location& at) {
  node.at = at;
  node.key_at = at;
  for (Node& item : node.items) relocate(item, at);
}

/// Drops `..` as the file system would, but keeps the last name even if it is a link.
fs::path resolve_path(const Node& node) {
  fs::path path = node.at.source->folder / node.text;
  const fs::path name = path.filename();
  const bool named = !name.empty() && name != "." && name != "..";
  std::error_code error;
  const fs::path folder = fs::weakly_canonical(named ? path.parent_path() : path, error);
  if (error) return path;
  return named ? folder / name : folder;
}

std::string missing_path_fix(const Node& node, const fs::path& path) {
  Names neighbours;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(path.parent_path(), ignored)) {
    neighbours.push_back(entry.path().filename().string());
  }
  std::ranges::sort(neighbours);
  const std::string best = closest(path.filename().string(), neighbours);
  if (!best.empty())
    return "did you mean " + quote((fs::path(node.text).parent_path() / best).string()) + "?";
  if (fs::path(node.text).is_absolute()) return {};
  return "it was looked for at " + path.string() + ", relative to " +
         (node.at.source->is_file ? "the config" : "the current folder");
}

class Checker {
 public:
  Checker(std::string use, Location stage_at) : use_(std::move(use)), stage_at_(std::move(stage_at)) {}

  /// `name` is the value's dotted path, empty for the stage's own record.
  OptionValue check(const OptionType& type, const Node& node, const std::string& name) const {
    if (!shape_fits(type, node)) throw mismatch(type, node, name);
    OptionValue value{.type = type.type, .key = node.key, .text = node.text, .at = node.at};
    switch (type.type) {
      case OXIDE_TYPE_ONE_OF: return check_one_of(type, node, name);
      case OXIDE_TYPE_RECORD: value.items = check_fields(type, node, name); break;
      case OXIDE_TYPE_LIST:
      case OXIDE_TYPE_MAP: value.items = check_items(type.children.front(), node, name); break;
      case OXIDE_TYPE_ANY:
        value.type = node.is_map() ? OXIDE_TYPE_MAP : OXIDE_TYPE_STRING;
        if (node.is_list()) value.type = OXIDE_TYPE_LIST;
        value.items = check_items(type, node, name);
        break;
      case OXIDE_TYPE_CHOICE: value.text = check_choice(type, node, name); break;
      case OXIDE_TYPE_INPUT_PATH:
      case OXIDE_TYPE_OUTPUT_PATH: value.text = check_path(type, node, name); break;
      default:
        if (!convert(value)) throw mismatch(type, node, name);
    }
    return value;
  }

 private:
  static std::string inner(const std::string& name, const std::string& key) {
    return name.empty() ? key : name + "." + key;
  }

  static UsageError mismatch(const OptionType& type, const Node& node, const std::string& name) {
    std::string fix = type.help.empty() ? "" : type.name + ": " + type.help;
    if (type.type == OXIDE_TYPE_LIST && node.is_scalar()) fix = "write its items in brackets: [a, b]";
    if (type.type == OXIDE_TYPE_STRING && node.is_map()) fix = "put text that holds '{' or ': ' in quotes";
    return {node.at, quote(name) + " must be " + type.describe() + ", not " + node.describe(), fix};
  }

  static bool convert(OptionValue& value) {
    if (value.type == OXIDE_TYPE_BOOL) {
      const auto flag = parse_bool(value.text);
      if (!flag) return false;
      value.integer = *flag ? 1 : 0;
      value.text = *flag ? "true" : "false";
    } else if (value.type == OXIDE_TYPE_INTEGER) {
      const auto integer = parse_integer(value.text);
      if (!integer) return false;
      value.integer = *integer;
      value.number = static_cast<double>(*integer);
      value.text = std::to_string(*integer);
    } else if (value.type == OXIDE_TYPE_NUMBER) {
      const auto number = parse_number(value.text);
      if (!number) return false;
      value.number = *number;
      std::erase(value.text, '_');
    }
    return true;
  }

  std::string check_choice(const OptionType& type, const Node& node, const std::string& name) const {
    for (const std::string& choice : type.choices) {
      if (lower_case(choice) == lower_case(node.text)) return choice;
    }
    std::string fix = suggest(node.text, type.choices, "choices");
    if (type.choices.size() > 20) fix += " (see 'oxide-pipeline stages " + use_ + "')";
    throw UsageError(node.at, node.describe() + " is not a choice of " + quote(name), fix);
  }

  static std::string check_path(const OptionType& type, const Node& node, const std::string& name) {
    if (node.text.empty()) throw mismatch(type, node, name);
    const fs::path path = resolve_path(node);
    std::error_code error;
    if (type.type == OXIDE_TYPE_OUTPUT_PATH || fs::exists(path, error)) return path.string();
    if (error) throw UsageError(node.at, "cannot reach " + quote(node.text) + ": " + error.message());
    throw UsageError(node.at, quote(node.text) + " does not exist", missing_path_fix(node, path));
  }

  std::vector<OptionValue> check_items(const OptionType& type, const Node& node,
                                       const std::string& name) const {
    std::vector<OptionValue> items;
    items.reserve(node.items.size());
    for (const Node& item : node.items) {
      items.push_back(
          check(type, item, inner(name, node.is_map() ? item.key : std::to_string(items.size()))));
    }
    return items;
  }

  OptionValue check_one_of(const OptionType& type, const Node& node, const std::string& name) const {
    std::vector<UsageError> errors;
    for (const OptionType& form : type.children) {
      if (!shape_fits(form, node)) continue;
      try {
        return check(form, node, name);
      } catch (const UsageError& error) {
        // "Must be a number" would hide the other forms.
        if (!is_number_or_flag(form)) errors.push_back(error);
      }
    }
    if (errors.empty()) throw mismatch(type, node, name);
    throw UsageError(errors.front());
  }

  std::vector<OptionValue> check_fields(const OptionType& type, const Node& node,
                                        const std::string& name) const {
    const std::string owner = name.empty() ? use_ : quote(name);
    const std::string what = name.empty() ? "option" : "key";
    reject_unknown_keys(node, names_of(type.children, &OptionType::name), what, owner);

    std::vector<OptionValue> fields;
    for (const Node& item : node.items) {
      if (item.is_null()) continue;
      fields.push_back(
          check(*std::ranges::find(type.children, item.key, &OptionType::name), item, inner(name, item.key)));
    }
    const auto missing = [&](const OptionType& field) {
      return UsageError(name.empty() ? stage_at_ : node.at,
                        owner + " needs the " + what + " " + quote(field.name),
                        "add " + quote(field.name) + (name.empty() ? " under 'with'" : "") + ", " +
                            field.describe() + (field.help.empty() ? "" : ": " + field.help));
    };
    for (const OptionType& field : type.children) {
      if (const Node* given = node.find(field.name); given != nullptr && !given->is_null()) continue;
      if (field.default_value) {
        fields.push_back(check_default(field, *field.default_value, inner(name, field.name)));
      } else if (field.required) {
        throw missing(field);
      }
    }
    return fields;
  }

  OptionValue check_default(const OptionType& field, const std::string& yaml, const std::string& name) const {
    // A sweep asks for the same few defaults thousands of times.
    static std::map<std::string, Node> parsed;
    if (!parsed.contains(yaml))
      parsed.emplace(yaml, parse_yaml(yaml, {.name = "the default of " + quote(name) + " in " + use_}));
    Node node = parsed.at(yaml);
    if (node.is_null()) node.shape = Node::Shape::Scalar;
    relocate(node, stage_at_);
    node.key = field.name;
    OptionValue value = check(field, node, name);
    value.is_default = true;
    return value;
  }

  std::string use_;
  Location stage_at_;
};

}  // namespace

std::string OptionType::describe() const {
  switch (type) {
    case OXIDE_TYPE_BOOL: return "true or false";
    case OXIDE_TYPE_INTEGER: return "an integer";
    case OXIDE_TYPE_NUMBER: return "a number";
    case OXIDE_TYPE_STRING: return "text";
    case OXIDE_TYPE_CHOICE: return "one of " + listing(choices);
    case OXIDE_TYPE_INPUT_PATH: return "a path to read";
    case OXIDE_TYPE_OUTPUT_PATH: return "a path to write";
    case OXIDE_TYPE_LIST: return describe_list(children.front());
    case OXIDE_TYPE_MAP:
    case OXIDE_TYPE_RECORD: return "a map";
    case OXIDE_TYPE_ONE_OF: break;
    default: return "any YAML";
  }
  Names forms;
  for (const OptionType& form : children) {
    if (!has(forms, form.describe())) forms.push_back(form.describe());
  }
  return join(forms, " or ");
}

const OptionValue* OptionValue::find(std::string_view name) const {
  const auto found = std::ranges::find(items, name, &OptionValue::key);
  return found != items.end() ? &*found : nullptr;
}

OptionValue check_options(const OptionType& record, const Node& given, const std::string& use,
                          const Location& stage_at) {
  OptionValue options = Checker(use, stage_at).check(record, given, "");
  options.key.clear();
  options.at = stage_at;
  return options;
}

}  // namespace oxide::core
