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

namespace oxide::core {
namespace {

namespace po = boost::program_options;

struct Syntax {
  std::string name;
  std::string operand;  ///< A word for each. In brackets if it may be left out; ".." repeats it.
  std::string help;
  Names flags;
};

const std::vector<Syntax>& commands() {
  static const std::vector<Syntax> all{
      {"run",
       "CONFIG",
       "Run a config's stages",
       {"set", "until", "out", "device", "jobs", "json", "resume", "shard", "explain", "no-cache"}},
      {"compile",
       "SOURCE",
       "Compile a Rust file or crate to PTX",
       {"output", "backend", "arch", "winners", "set", "explain", "no-cache"}},
      {"check", "CONFIG", "Check a config without running it", {"set"}},
      {"graph", "CONFIG", "Show a config's stages and what flows between them", {"set", "dot"}},
      {"show", "CONFIG", "Print a config as JSON, merged with those that it extends", {"set"}},
      {"pack",
       "CONFIG",
       "Compile here, and write a folder that launches elsewhere",
       {"output", "set", "jobs", "keep-going", "explain", "no-cache"}},
      {"merge",
       "REPORTS..",
       "Make one report from those of a sweep's shards, or folders of them",
       {"output", "winners"}},
      {"diff", "OLD NEW", "Show what changed between two reports", {"fail-over", "json"}},
      {"stages", "[NAME]", "List the stages, or describe one with its options", {}},
      {"cache", "", "Show where the stage cache is, and its size", {"clear"}},
      {"doctor", "", "Check that each stage has the tools that it needs", {"device"}}};
  return all;
}

po::options_description describe_flags(const Syntax& syntax) {
  po::options_description flags("Flags", 100);
  const auto add = [&](const std::string& names, auto make_value, const char* help) {
    const std::string name = names.substr(0, names.find(','));
    if (has(syntax.flags, name) || name == "plugin-dir")
      flags.add_options()(names.c_str(), make_value(), help);
  };
  const auto one = [](const char* name) {
    return [name] { return po::value<std::string>()->value_name(name); };
  };
  const auto many = [](const char* name) { return [name] { return po::value<Names>()->value_name(name); }; };
  const auto on = [] { return po::bool_switch(); };
  add("output,o", one(syntax.name == "compile" ? "FILE" : "DIR"), "Where to write the result (required)");
  add("backend", one("NAME"), "llc (default) or nvvm");
  add("arch", one("ARCH"), "The GPU to compile for, such as sm_90");
  add("winners", one("FILE"),
      syntax.name == "compile" ? "Take each kernel from its winning variant in this record"
                               : "Record each kernel's fastest correct variant in this file");
  add("set", many("NAME=V"), "Change a setting, or as STAGE.OPTION=V an option. V is YAML");
  add("until", many("STAGE"), "Run only this stage and what it needs");
  add("out", one("DIR"), "Where outputs go (default: oxide-out/<config name>)");
  add("device", one("D"), "auto, gpu or cpu (default: OXIDE_DEVICE, else auto)");
  add(
      "jobs,j", [] { return po::value<int>()->value_name("N"); },
      "Stages at once (default: one for each core)");
  add("resume", on, "Keep the launches that an earlier run into --out finished");
  add("keep-going", on, "Pack even if some contestants fail to compile");
  add("shard", one("I/N"), "Run share I of N of the rows; I is from 1 to N");
  add("fail-over", one("P%"), "Fail if a time is slower by over this much, beyond the noise");
  add("explain", on, "Say why each stage runs, or that it need not");
  add("no-cache", on, "Run every stage, and store no result");
  add("clear", on, "Remove the stored results first; toolchains and sysroots stay");
  add("json", on, "Print one JSON document instead of the results");
  add("dot", on, "Print the graph for Graphviz");
  add("plugin-dir", many("DIR"), "Also load the plugins in this folder");
  flags.add_options()("help,h", "Show this help");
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
                      .resume = value_of<bool>(values, "resume"),
                      .keep_going = value_of<bool>(values, "keep-going"),
                      .jobs = static_cast<std::size_t>(jobs),
                      .json = value_of<bool>(values, "json"),
                      .dot = value_of<bool>(values, "dot"),
                      .explain = value_of<bool>(values, "explain"),
                      .no_cache = value_of<bool>(values, "no-cache"),
                      .clear = value_of<bool>(values, "clear")};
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
  if (!values.contains("help")) return collect(syntax, values, operands);
  print(concat(syntax.help, ".\n\nUsage: ", usage(syntax), "\n\n", describe_flags(syntax)));
  return std::nullopt;
}

}  // namespace oxide::core
