// The command `stages`: the reference, written from the plugins' declarations.
#include <algorithm>
#include <sstream>

#include "base/console.hpp"
#include "cli/commands.hpp"
#include "cli/stage_reference.hpp"

namespace oxide::core {
namespace {

/// Folds `text` into lines. The first starts with `lead`, and the rest with as many spaces.
std::string paragraph(const std::string& lead, const std::string& text) {
  constexpr std::size_t width = 100;
  std::string out;
  std::string line = lead;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    if (line.size() > lead.size() && line.size() + word.size() >= width) {
      out += line + "\n";
      line.assign(lead.size(), ' ');
    }
    line += (line.size() > lead.size() ? " " : "") + word;
  }
  return line.find_first_not_of(' ') == std::string::npos ? out : out + line + "\n";
}

std::string describe_option(const OptionType& option, const std::string& name, const std::string& indent);

/// Whether there is more to say of it than its parent's description does.
bool has_details(const OptionType& option) {
  if (!option.help.empty()) return true;
  switch (option.type) {
    case OXIDE_TYPE_INTEGER:
    case OXIDE_TYPE_NUMBER:
    case OXIDE_TYPE_STRING:
    case OXIDE_TYPE_ANY: return false;
    default: return true;
  }
}

bool has_inner_details(const OptionType& option) {
  if (option.type == OXIDE_TYPE_LIST) return has_details(option.children.front());
  return !option.children.empty();
}

std::string describe_children(const OptionType& option, const std::string& indent) {
  std::string out;
  for (const OptionType& child : option.children) {
    if (option.type == OXIDE_TYPE_RECORD) {
      out += describe_option(child, child.name, indent);
    } else if (option.type == OXIDE_TYPE_MAP) {
      out += describe_option(child, "(each name)", indent);
    } else if (option.type == OXIDE_TYPE_LIST) {
      if (has_details(child)) out += describe_option(child, "(each item)", indent);
    } else if (!child.help.empty() || has_inner_details(child)) {
      out += describe_option(child, "(either)", indent);
    }
  }
  return out;
}

std::string describe_option(const OptionType& option, const std::string& name, const std::string& indent) {
  std::string type =
      option.type == OXIDE_TYPE_CHOICE ? "one of " + join(option.choices, ", ") : option.describe();
  if (option.default_value) {
    type += "; default " + (option.default_value->empty() ? "empty" : *option.default_value);
  } else if (option.required) {
    type += "; required";
  }
  const std::string deeper = indent + "    ";
  return paragraph(indent + name + ": ", type) + paragraph(deeper, option.help) +
         describe_children(option, deeper);
}

std::string describe_stage(const StageType& type) {
  std::string out = paragraph(type.name + ": ", type.help) + "\nPlugin: " + type.file.string() + "\n";
  out += "Takes: " + describe_input(type) + "\n";
  if (!type.exclusive_resource.empty()) out += "Needs alone: " + type.exclusive_resource + "\n";
  if (!type.outputs.empty()) out += "\nOutputs:\n";
  for (const OutputType& output : type.outputs) {
    out += "  " + output.name + ": " + describe_kind(output) + "\n" + paragraph("      ", output.help);
  }
  return out + "\nOptions:\n" + describe_children(type.options, "  ");
}

std::string list_stages(const Registry& registry) {
  std::size_t width = 0;
  for (const auto& [name, type] : registry.types()) width = std::max(width, name.size());
  std::string out;
  for (const auto& [name, type] : registry.types()) {
    out += paragraph(name + std::string(width + 2 - name.size(), ' '), type.help);
  }
  return out;
}

}  // namespace

int command_stages(const Engine& engine) {
  const std::string& name = engine.arguments().operand;
  if (engine.arguments().markdown) {
    print(stage_reference(engine.registry(), name));
  } else {
    print(name.empty() ? list_stages(engine.registry()) : describe_stage(engine.registry().require(name)));
  }
  return 0;
}

}  // namespace oxide::core
