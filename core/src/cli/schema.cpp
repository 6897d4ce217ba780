// The command `schema`: a JSON Schema for configs, written from the plugins' declarations.
//
// The engine reads every scalar as text, while a validator sees what its YAML reader made of it. So a number
// may arrive as a string, and text as a number.
#include <cctype>
#include <map>
#include <oxide/support/json.hpp>

#include "base/console.hpp"
#include "cli/commands.hpp"
#include "config/scalars.hpp"

namespace oxide::core {
namespace {

constexpr const char* merge_key = "<<";

json::object defined(const std::string& definition) {
  return {{"$ref", "#/definitions/" + definition}};
}

json::object one(const char* keyword, json::value value) {
  json::object schema;
  schema[keyword] = std::move(value);
  return schema;
}

json::object any_of(json::array forms) {
  return one("anyOf", std::move(forms));
}

json::object needs(const std::string& key) {
  return one("required", json::array{json::string(key)});
}

json::object property(const std::string& key, json::value schema) {
  return one("properties", one(key.c_str(), std::move(schema)));
}

json::object all_of(json::array parts) {
  return one("allOf", std::move(parts));
}

json::object when(json::object condition, json::value then) {
  return {{"if", std::move(condition)}, {"then", std::move(then)}};
}

json::object described(json::object schema, const std::string& text) {
  if (!text.empty()) schema["description"] = text;
  return schema;
}

/// A validator of YAML 1.2 sees a merge key as any other.
json::object map_of(json::object properties, json::value others) {
  properties[merge_key] = one("doNotSuggest", true);
  return {
      {"type", "object"}, {"properties", std::move(properties)}, {"additionalProperties", std::move(others)}};
}

json::object list_of(json::value item) {
  return {{"type", "array"}, {"items", std::move(item)}};
}

json::object matching(const std::string& pattern) {
  return {{"type", "string"}, {"pattern", pattern}};
}

std::string in_any_case(const Names& words) {
  Names patterns;
  for (const std::string& word : words) {
    std::string& pattern = patterns.emplace_back();
    for (const unsigned char c : word) {
      if (std::isalpha(c) != 0) {
        pattern += {'[', static_cast<char>(std::tolower(c)), static_cast<char>(std::toupper(c)), ']'};
        continue;
      }
      if (std::string_view(R"(\^$.|?*+()[]{})").find(static_cast<char>(c)) != std::string_view::npos)
        pattern += '\\';
      pattern += static_cast<char>(c);
    }
  }
  return "(" + join(patterns, "|") + ")";
}

json::array forms_of_choices(const Names& choices) {
  json::array forms{one("enum", json::value_from(choices)), matching("^" + in_any_case(choices) + "$")};
  for (const std::string& choice : choices) {
    if (const auto flag = parse_bool(choice)) forms.push_back(one("const", *flag));
    if (const auto integer = parse_integer(choice)) {
      forms.push_back(one("const", *integer));
    } else if (parse_number(choice)) {
      forms.push_back(one("type", "number"));
    }
  }
  return forms;
}

class SchemaWriter {
 public:
  explicit SchemaWriter(const Registry& registry) : registry_(registry) {
    const std::string digits = "[0-9.][-+0-9A-Fa-fXx._]*";
    definitions_ = {
        {"reference", matching(R"(\$\{)")},
        {"empty", one("type", "null")},
        {"text", one("type", json::array{"string", "number", "boolean"})},
        {"integer", any_of({one("type", "integer"), matching("^[-+]?" + digits + "$")})},
        {"number", any_of({one("type", "number"),
                           matching(concat("^[-+]?(", digits, "$|\\.?", in_any_case({"inf", "nan"}), ")"))})},
        {"flag", any_of({one("type", "boolean"),
                         matching("^" + in_any_case({"true", "false", "yes", "no", "on", "off"}) + "$")})}};
    for (const auto& [stage, type] : registry_.types()) {
      for (const OptionType& option : type.options.children)
        owners_[option.name][define(option)].push_back(stage);
    }
  }

  json::object document() {
    json::object own = when(needs("extends"), property("stages", stages(/*extends=*/true)));
    own["else"] =
        all_of({needs("stages"), property("stages", stages(/*extends=*/false)), inherited_values()});
    json::object config = map_of(top_level(), false);
    config["required"] = json::array{"version"};
    config["allOf"] = json::array{own};
    return {{"$schema", "http://json-schema.org/draft-07/schema#"},
            {"title", "oxide-pipeline config"},
            {"type", "object"},
            // `pack` writes a form of its own, which nobody edits.
            {"if", needs("pack")},
            {"else", config},
            {"definitions", definitions_}};
  }

 private:
  /// The name of the option's definition, which equal options share.
  std::string define(const OptionType& option) {
    json::array forms = forms_of(option);
    forms.insert(forms.end(), {defined("reference"), defined("empty")});
    std::string help = option.help;
    if (option.default_value && !option.default_value->empty())
      help += "\n\nDefault: " + *option.default_value;
    const json::object schema = described(any_of(forms), help);
    const auto [known, is_new] =
        names_.try_emplace(json::serialize(schema), concat("option-", names_.size() + 1));
    if (is_new) definitions_[known->second] = schema;
    return known->second;
  }

  json::object item(const OptionType& type) {
    json::array forms = forms_of(type);
    forms.push_back(defined("reference"));
    return described(any_of(forms), type.help);
  }

  /// No key is required, since a setting, an axis or `--set` may give it.
  json::object record(const OptionType& type, json::value others) {
    json::object fields;
    for (const OptionType& field : type.children) fields[field.name] = defined(define(field));
    return map_of(fields, std::move(others));
  }

  json::array forms_of(const OptionType& type) {
    json::array forms;
    switch (type.type) {
      case OXIDE_TYPE_BOOL: forms.push_back(defined("flag")); break;
      case OXIDE_TYPE_INTEGER: forms.push_back(defined("integer")); break;
      case OXIDE_TYPE_NUMBER: forms.push_back(defined("number")); break;
      case OXIDE_TYPE_CHOICE: return forms_of_choices(type.choices);
      case OXIDE_TYPE_LIST: forms.push_back(list_of(item(type.children.front()))); break;
      case OXIDE_TYPE_MAP: forms.push_back(map_of({}, item(type.children.front()))); break;
      case OXIDE_TYPE_RECORD: forms.push_back(record(type, false)); break;
      case OXIDE_TYPE_ANY: forms.push_back(json::object()); break;
      case OXIDE_TYPE_ONE_OF:
        for (const OptionType& form : type.children)
          forms.push_back(described(any_of(forms_of(form)), form.help));
        break;
      default: forms.push_back(defined("text"));
    }
    return forms;
  }

  /// What any stage's option of that name takes.
  json::object option_named(const std::string& name) const {
    json::array forms;
    for (const auto& [definition, stages] : owners_.at(name)) forms.push_back(defined(definition));
    return any_of(forms);
  }

  json::object use() const {
    json::array names;
    json::array helps;
    for (const auto& [name, type] : registry_.types()) {
      names.emplace_back(name);
      helps.emplace_back(type.help);
    }
    return described(
        any_of({json::object{{"enum", names}, {"enumDescriptions", helps}}, defined("reference")}),
        "Which stage to run");
  }

  static json::object uses_one_of(const Names& stages) {
    return all_of({needs("use"), property("use", one("enum", json::value_from(stages)))});
  }

  /// With `extends`, a stage may be part of one, and an empty value removes a stage or any option.
  json::object stages(bool extends) {
    const json::value others = extends ? json::value(defined("empty")) : json::value(false);
    const auto with = [](json::object options) {
      options.erase("type");
      return property("with", options);
    };
    json::array rules;
    for (const auto& [name, type] : registry_.types())
      rules.push_back(when(uses_one_of({name}), with(record(type.options, others))));
    json::object all_options;
    for (const auto& [name, definitions] : owners_) all_options[name] = option_named(name);
    rules.push_back(when(property("use", defined("reference")), with(map_of(all_options, others))));
    if (!extends) rules.push_back(any_of({needs("use"), needs(merge_key)}));

    const json::object from =
        any_of({defined("text"), list_of(defined("text")), map_of({}, defined("text")), defined("empty")});
    json::object stage = map_of(
        {{"use", use()},
         {"from",
          described(from, "Its input: LABEL or LABEL.OUTPUT, a list of them, or a map that renames them")},
         {"with",
          described(any_of({one("type", "object"), defined("reference"), defined("empty")}), "Its options")}},
        false);
    stage["allOf"] = rules;
    json::object all = map_of({}, stage);
    all["propertyNames"] = one("pattern", "^([0-9A-Z_a-z][-0-9A-Z_a-z]{0,99}|<<)$");
    if (extends) {
      all["type"] = all["additionalProperties"].as_object()["type"] = json::array{"object", "null"};
    } else {
      all["minProperties"] = 1;
    }
    return all;
  }

  /// A setting or axis may have an option's name and any value, unless a stage inherits it.
  json::object inherited_values() const {
    const auto negated = [](json::object schema) { return one("not", std::move(schema)); };
    json::array rules;
    for (const auto& [name, definitions] : owners_) {
      const auto is_in = [&name = name](const char* map) {
        return all_of({needs(map), property(map, needs(name))});
      };
      const json::object may_have_it = any_of(
          {one("type", "string"), all_of({one("type", "object"), any_of({needs(name), needs(merge_key)})})});
      const json::object hides_it = all_of({one("type", "object"), needs(name)});
      const json::object no_entry_hides_it =
          property("matrix", one("additionalProperties", one("items", negated(hides_it))));
      for (const auto& [definition, stages] : definitions) {
        const json::object heir =
            all_of({uses_one_of(stages), negated(needs(merge_key)), property("with", negated(may_have_it))});
        const json::object some_heir =
            property("stages", negated(one("additionalProperties", negated(heir))));
        const json::object entry = any_of({defined(definition), one("type", "object")});
        rules.push_back(
            when(all_of({any_of({is_in("settings"), is_in("matrix")}), some_heir, no_entry_hides_it}),
                 all_of({property("settings", property(name, defined(definition))),
                         property("matrix", property(name, one("items", entry)))})));
      }
    }
    return rules.empty() ? json::object() : all_of(rules);
  }

  json::object top_level() const {
    const json::object anything;
    const json::object axis = any_of({one("type", "array"), defined("reference"), defined("empty")});
    const json::object rule{{"type", "object"}, {"minProperties", 1}};
    const json::object exclude = described(any_of({list_of(rule), rule, defined("empty")}),
                                           "Leaves out each variant that has all the values of an item");
    // These only offer names and values.
    json::object settings;
    json::object axes;
    for (const auto& [name, definitions] : owners_) {
      settings[name] = any_of({option_named(name), anything});
      axes[name] = all_of({axis, one("items", settings[name])});
    }
    axes["exclude"] = exclude;
    const auto optional = [](json::object map, const std::string& help) {
      map["type"] = json::array{"object", "null"};
      return described(std::move(map), help);
    };
    return {{"version",
             described(any_of({one("const", config_version), matching("^[+0.]*[0Xx_]*1[-+0-9._Ee]*$")}),
                       "The version of the config format")},
            {"extends", described(any_of({defined("text"), list_of(defined("text")), defined("empty")}),
                                  "The configs to start from, relative to this one")},
            {"settings", optional(map_of(settings, true),
                                  "Values for ${name}, which each option of the same name inherits")},
            {"matrix", optional(map_of(axes, axis), "Axes with their values. Each combination is a variant")},
            {"exclude", exclude},
            {"stages", described({}, "The stages, by label")}};
  }

  const Registry& registry_;
  json::object definitions_;
  std::map<std::string, std::string> names_;  ///< Of the options' definitions, by their text.
  std::map<std::string, std::map<std::string, Names>> owners_;  ///< Stages, by option and definition.
};

}  // namespace

int command_schema(const Engine& engine) {
  print(json::serialize(SchemaWriter(engine.registry()).document()) + "\n");
  return 0;
}

}  // namespace oxide::core
