#include "cli/completion.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <map>
#include <oxide/support/files.hpp>
#include <set>
#include <sstream>

#include "cli/engine.hpp"
#include "cli/syntax.hpp"
#include "config/settings.hpp"

namespace oxide::core {
namespace {

namespace fs = std::filesystem;

const std::map<std::string, std::string>& scripts() {
  static const std::map<std::string, std::string> all{
      {"bash", "share/bash-completion/completions/oxide-pipeline"},
      {"fish", "share/fish/vendor_completions.d/oxide-pipeline.fish"},
      {"zsh", "share/zsh/site-functions/_oxide-pipeline"}};
  return all;
}

fs::path home() {
  return own_program().parent_path().parent_path();
}

/// Removes quotes and backslashes, and expands nothing. The last word may be empty, or have an open quote.
Names split_line(const std::string& line) {
  Names words{""};
  char open = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const char c = line[i];
    if (c == '\\' && open != '\'') {
      ++i;
      if (i < line.size() && line[i] != '\n') words.back() += line[i];
    } else if (open != 0 ? c == open : c == '\'' || c == '"') {
      open = open != 0 ? '\0' : c;
    } else if (open != 0 || std::isspace(static_cast<unsigned char>(c)) == 0) {
      words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  return words;
}

/// A config's author chooses some words, and bash would put any text on the line as it is.
bool needs_no_quotes(const std::string& word) {
  return std::ranges::all_of(word, [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_-+.,=/").find(static_cast<char>(c)) != std::string_view::npos;
  });
}

/// Tab is no request to run code, so it loads neither --plugin-dir nor a folder that is named relative to the
/// current one.
Engine cautious_engine() {
  const char* variable = std::getenv("OXIDE_PLUGIN_PATH");
  std::istringstream folders(variable != nullptr ? variable : "");
  Names absolute;
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (folder.starts_with('/')) absolute.push_back(folder);
  }
  setenv("OXIDE_PLUGIN_PATH", join(absolute, ":").c_str(), 1);
  return Engine({.command = complete_command});
}

/// The options of a config's stages, by LABEL.OPTION. It reads declarations only, and calls no plugin.
std::map<std::string, OptionType> options_of(const Config& config) {
  const Engine engine = cautious_engine();
  std::map<std::string, OptionType> options;
  std::set<std::string> used;
  Settings settings(config, std::vector<std::size_t>(config.axes.size()), used);
  for (const StageConfig& stage : config.stages) {
    Node use = stage.cases.front().use;
    settings.expand(use);
    const auto type = engine.registry().types().find(use.text);
    if (type == engine.registry().types().end()) continue;
    for (const OptionType& option : type->second.options.children)
      options[stage.label + "." + option.name] = option;
  }
  return options;
}

class Completer {
 public:
  explicit Completer(Names words) : words_(std::move(words)), typed_(words_.back()) { words_.pop_back(); }

  std::string answer() {
    try {
      offer_next();
    } catch (const UsageError&) {  // NOLINT(bugprone-empty-catch): a config that is wrong offers no words.
    }
    if (!paths_.empty()) return paths_ + "\n";
    std::string out = "words\n" + replaced(typed_, "\n", " ") + "\n";
    for (const auto& [word, help] : offers_) out += concat(word, "\t", replaced(help, "\n", " "), "\n");
    return out;
  }

 private:
  void offer(const std::string& rest, const std::string& help = {}) {
    const std::string word = settled_ + rest;
    if (word.starts_with(typed_) && needs_no_quotes(word)) offers_.emplace(word, help);
  }

  /// What follows `settled_` in the typed word.
  std::string unsettled() const { return typed_.substr(settled_.size()); }

  void offer_next() {
    if (words_.empty() || words_ == Names{"help"}) {
      for (const Syntax& command : commands()) offer(command.name, command.help);
      if (!words_.empty() || !typed_.starts_with('-')) return;
      offer("--help", "List the commands");
      offer("--version", "Print the version");
      return;
    }
    const auto command = std::ranges::find(commands(), words_.front(), &Syntax::name);
    if (command == commands().end()) return;
    command_ = &*command;
    flags_ = flags_of(*command);
    const Flag* open = nullptr;
    for (std::size_t i = 1; i < words_.size(); ++i) {
      if (std::exchange(open, nullptr) != nullptr) continue;
      open = flag_with_value(words_[i]);
      if (!words_[i].starts_with('-')) operands_.push_back(words_[i]);
    }
    if (const auto equals = typed_.find('='); open == nullptr && equals != std::string::npos) {
      open = flag_with_value(typed_.substr(0, equals));
      if (open != nullptr) settled_ = typed_.substr(0, equals + 1);
    }
    if (open != nullptr) {
      offer_value(*open);
    } else if (!typed_.starts_with('-') && takes_operand()) {
      offer_operand();
    } else {
      for (const Flag& flag : flags_) offer("--" + flag.name, flag.help);
    }
  }

  const Flag* flag_with_value(const std::string& word) const {
    const auto flag = std::ranges::find_if(flags_, [&](const Flag& it) {
      return word == "--" + it.name || word == std::string{'-', it.letter};
    });
    return flag != flags_.end() && !flag->value.empty() ? &*flag : nullptr;
  }

  bool takes_operand() const {
    const std::string& operand = command_->operand;
    return operand.ends_with("..") ||
           (!operand.empty() && std::cmp_less_equal(operands_.size(), std::ranges::count(operand, ' ')));
  }

  void offer_operand() {
    if (command_->operand == "SHELL") {
      for (const auto& [shell, script] : scripts()) offer(shell);
    } else if (command_->name == "stages") {
      const Engine engine = cautious_engine();
      for (const auto& [name, type] : engine.registry().types()) offer(name, type.help);
    } else {
      paths_ = command_->operand == "DIR" ? "folders" : "files";
    }
  }

  void offer_value(const Flag& flag) {
    for (const std::string& choice : flag.choices) offer(choice);
    if (flag.value == "FILE") paths_ = "files";
    if (flag.value == "DIR") paths_ = "folders";
    if (flag.value == "ARCH") offer_setting_value(read_config(), flag.name);
    if (flag.name == "set") offer_assignment(read_config());
    if (flag.value != "STAGE") return;
    const Config config = read_config();
    for (const StageConfig& stage : config.stages) offer(stage.label, stage.cases.front().use.text);
  }

  Config read_config() const {
    fs::path file = operands_.empty() ? "" : operands_.front();
    if (const char* user = std::getenv("HOME"); user != nullptr && file.string().starts_with("~/"))
      file = user + file.string().substr(1);
    if (command_->name == "compile") file = home() / share_path / "compile.yaml";
    // Reading a pipe would take its content, or wait for it.
    if (std::error_code ignored; !fs::is_regular_file(file, ignored)) throw UsageError("no config");
    return make_config(read_yaml_file(file), {});
  }

  void offer_assignment(const Config& config) {
    const std::string typed = unsettled();
    if (const auto equals = typed.find('='); equals != std::string::npos) {
      settled_ += typed.substr(0, equals + 1);
      offer_setting_value(config, typed.substr(0, equals));
      return;
    }
    const bool in_stage = typed.find('.') != std::string::npos;
    for (const auto& [name, option] : options_of(config))
      offer((in_stage ? name : option.name) + "=", option.help);
    for (const Node& setting : config.settings) offer(setting.key + "=");
    for (const Axis& axis : config.axes) offer(axis.name + "=");
    if (in_stage) return;
    for (const StageConfig& stage : config.stages) offer(stage.label + ".", stage.cases.front().use.text);
  }

  void offer_setting_value(const Config& config, const std::string& name) {
    for (const Axis& axis : config.axes) {
      if (axis.name != name) continue;
      for (const AxisEntry& entry : axis.entries) offer(entry.name);
    }
    for (const auto& [full_name, option] : options_of(config)) {
      if (name != full_name && name != option.name) continue;
      for (const std::string& choice :
           option.type == OXIDE_TYPE_BOOL ? Names{"true", "false"} : option.choices)
        offer(choice);
      if (option.type == OXIDE_TYPE_INPUT_PATH || option.type == OXIDE_TYPE_OUTPUT_PATH) paths_ = "files";
    }
  }

  Names words_;  ///< Between the program's name and the typed word.
  std::string typed_;
  std::string settled_;  ///< The start of the typed word that every offer keeps, such as `--device=`.
  const Syntax* command_ = nullptr;
  std::vector<Flag> flags_;
  Names operands_;
  std::string paths_;
  std::map<std::string, std::string> offers_;
};

}  // namespace

std::string completion_script(const std::string& shell) {
  const auto script = scripts().find(shell);
  if (script == scripts().end())
    throw UsageError("there is no completion for " + quote(shell), "choose bash, fish or zsh");
  return read_file(home() / script->second);
}

std::string complete(const std::string& line) {
  Names words = split_line(line);
  words.erase(words.begin());
  return words.empty() ? "words\n\n" : Completer(std::move(words)).answer();
}

}  // namespace oxide::core
