#include "cli/arguments.hpp"

#include <oxide/plugin.h>

#include <algorithm>
#include <boost/program_options.hpp>
#include <iomanip>
#include <sstream>
#include <thread>

#include "base/console.hpp"
#include "base/message.hpp"
#include "base/version.hpp"
#include "cli/syntax.hpp"

namespace oxide::core {
namespace {

namespace po = boost::program_options;

const po::value_semantic* describe_value(const Flag& flag) {
  if (flag.value.empty()) return po::bool_switch();
  if (flag.repeats) return po::value<Names>()->value_name(flag.value);
  if (flag.value == "N") return po::value<int>()->value_name(flag.value);
  return po::value<std::string>()->value_name(flag.value);
}

po::options_description describe_flags(const Syntax& syntax) {
  po::options_description flags("Flags", 100);
  for (const Flag& flag : flags_of(syntax)) {
    const std::string names = flag.letter != 0 ? concat(flag.name, ",", flag.letter) : flag.name;
    flags.add_options()(names.c_str(), describe_value(flag), flag.help.c_str());
  }
  return flags;
}

std::string usage(const Syntax& syntax) {
  return "oxide-pipeline " + syntax.name + (syntax.operand.empty() ? "" : " " + syntax.operand) +
         (has(syntax.flags, "output") ? " -o PATH" : "") + " [FLAGS]";
}

std::string overview() {
  std::ostringstream out;
  out << "Compiles Rust kernels for NVIDIA GPUs, runs them, and compares the backends.\n\n"
         "Usage: oxide-pipeline COMMAND [FLAGS]\n\nCommands:\n";
  for (const Syntax& syntax : commands()) {
    out << "  " << std::left << std::setw(17) << syntax.name + " " + syntax.operand << syntax.help << "\n";
  }
  out << "\n'oxide-pipeline COMMAND --help' lists a command's flags. --version prints the version.\n"
         "Exit status: 0 done; 1 a stage or a result check failed; 2 the command line or config is wrong.\n";
  return out.str();
}

const Syntax& find_command(const std::string& name) {
  const auto found = std::ranges::find(commands(), name, &Syntax::name);
  if (found != commands().end()) return *found;
  std::string fix = suggest(name, names_of(commands(), &Syntax::name), "commands");
  if (name.ends_with(".yaml") || name.ends_with(".yml"))
    fix = "did you mean 'oxide-pipeline run " + name + "'?";
  if (name.starts_with('-')) fix = "flags go after the command; see 'oxide-pipeline --help'";
  throw UsageError("there is no command " + quote(name), fix);
}

po::variables_map read_flags(const Syntax& syntax, const Names& words, Names& operands) {
  const po::options_description flags = describe_flags(syntax);
  po::variables_map values;
  try {
    // An abbreviation that works today would break when a later release adds a flag.
    const int style = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
    const po::parsed_options parsed = po::command_line_parser(words).options(flags).style(style).run();
    operands = po::collect_unrecognized(parsed.options, po::include_positional);
    po::store(parsed, values);
  } catch (const po::unknown_option& error) {
    Names known;
    known.reserve(flags.options().size());
    for (const auto& flag : flags.options()) known.push_back("--" + flag->long_name());
    const std::string typed = error.get_option_name().substr(0, error.get_option_name().find('='));
    throw UsageError(quote(syntax.name) + " has no flag " + typed, suggest(typed, known, "flags"));
  } catch (const po::error& error) {
    throw UsageError(error.what(), "see 'oxide-pipeline " + syntax.name + " --help'");
  }
  return values;
}

template <class T>
T value_of(const po::variables_map& values, const std::string& name, const T& fallback = {}) {
  return values.contains(name) ? values.at(name).as<T>() : fallback;
}

/// For a flag whose empty value, as from a shell variable that is not set, must not pass for its absence.
std::optional<std::string> given(const po::variables_map& values, const std::string& name) {
  return values.contains(name) ? std::optional(values.at(name).as<std::string>()) : std::nullopt;
}

Arguments collect(const Syntax& syntax, const po::variables_map& values, const Names& operands) {
  const auto fail = [&](const std::string& problem) { throw UsageError(problem, "write " + usage(syntax)); };
  const std::size_t named = syntax.operand.empty() ? 0 : std::ranges::count(syntax.operand, ' ') + 1;
  const bool repeats = syntax.operand.ends_with("..");
  if (operands.size() > named && !repeats)
    fail(quote(syntax.name) + " does not expect " + quote(operands[named]));
  if (operands.size() < named && !syntax.operand.starts_with('[')) {
    fail(quote(syntax.name) + (named == 1 && !repeats ? " needs a " : " needs ") + syntax.operand);
  }
  const int jobs =
      value_of(values, "jobs", static_cast<int>(std::max(std::thread::hardware_concurrency(), 1U)));
  if (jobs < 1) throw UsageError("--jobs must be at least 1");

  Arguments arguments{.command = syntax.name,
                      .operand = operands.empty() ? "" : operands.front(),
                      .operands = operands,
                      .sets = value_of<Names>(values, "set"),
                      .until = value_of<Names>(values, "until"),
                      .plugin_dirs = value_of<Names>(values, "plugin-dir"),
                      .out = value_of<std::string>(values, "out"),
                      .output = value_of<std::string>(values, "output"),
                      .device = value_of<std::string>(values, "device"),
                      .backend = value_of<std::string>(values, "backend"),
                      .arch = value_of<std::string>(values, "arch"),
                      .shard = given(values, "shard"),
                      .fail_over = given(values, "fail-over"),
                      .winners = given(values, "winners"),
                      .name = given(values, "name"),
                      .language = given(values, "language"),
                      .resume = value_of<bool>(values, "resume"),
                      .keep_going = value_of<bool>(values, "keep-going"),
                      .jobs = static_cast<std::size_t>(jobs),
                      .json = value_of<bool>(values, "json"),
                      .dot = value_of<bool>(values, "dot"),
                      .markdown = value_of<bool>(values, "markdown"),
                      .explain = value_of<bool>(values, "explain"),
                      .no_cache = value_of<bool>(values, "no-cache"),
                      .clear = value_of<bool>(values, "clear"),
                      .install = value_of<bool>(values, "install")};
  if (has(syntax.flags, "output") && arguments.output.empty()) fail(quote(syntax.name) + " needs -o");
  return arguments;
}

}  // namespace

std::optional<Arguments> parse_arguments(const Names& words) {
  if (words.empty()) {
    print_diagnostic(overview() + "\n");
    throw UsageError("no command was given");
  }
  if (words[0] == "--help" || words[0] == "-h" || words[0] == "help") {
    if (words.size() > 1) return parse_arguments({find_command(words[1]).name, "--help"});
    print(overview());
    return std::nullopt;
  }
  if (words[0] == "--version") {
    print(concat("oxide-pipeline ", engine_version, " (plugin ABI ", OXIDE_ABI_VERSION, ")\n"));
    return std::nullopt;
  }
  const Syntax& syntax = find_command(words[0]);
  Names operands;
  const po::variables_map values = read_flags(syntax, {words.begin() + 1, words.end()}, operands);
  if (!value_of<bool>(values, "help")) return collect(syntax, values, operands);
  print(concat(syntax.help, ".\n\nUsage: ", usage(syntax), "\n\n", describe_flags(syntax)));
  return std::nullopt;
}

}  // namespace oxide::core
