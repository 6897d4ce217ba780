// The stage `exec`: makes any command a stage.
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <oxide/plugin.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/process.hpp>
#include <oxide/support/text.hpp>
#include <oxide/support/toolchain.hpp>

namespace oxide::exec {
namespace {

namespace fs = std::filesystem;

/// An empty value is a placeholder that this stage has nothing for.
using Placeholders = std::map<std::string, std::string>;

Placeholders placeholders_of(const Context& context, const fs::path& output) {
  const std::vector<Artifact> inputs = context.inputs();
  return {{"{input}", inputs.empty() ? "" : inputs[0].path.string()},
          {"{input_manifest}", inputs.empty() ? "" : inputs[0].manifest.string()},
          {"{output}", output},
          {"{work_dir}", context.work_dir()},
          {"{config_dir}", context.config_dir()}};
}

/// Other braces stay as they are, since commands have their own uses for them.
std::string fill(const Value& argument, const Placeholders& placeholders) {
  const std::string text = argument.text();
  std::string filled;
  for (std::size_t at = 0; at < text.size();) {
    const auto found = std::ranges::find_if(placeholders, [&](const auto& entry) {
      return std::string_view(text).substr(at).starts_with(entry.first);
    });
    if (found == placeholders.end()) {
      filled += text[at++];
      continue;
    }
    if (found->second.empty()) {
      throw ConfigError(argument, "there is nothing to put in place of " + found->first,
                        "name a stage that makes it in 'from'");
    }
    filled += found->second;
    at += found->first.size();
  }
  return filled;
}

/// The toolchain's folders come first, so that `nvcc` or `llc` is the one that the other stages use.
std::string search_path(const Context& context) {
  const Toolchain toolchain(context.home_dir());
  std::vector<std::string> folders;
  for (const fs::path& root : {toolchain.cuda_root(), toolchain.llvm_root()}) {
    if (!root.empty()) folders.push_back(root / "bin");
  }
  const char* inherited = std::getenv("PATH");
  folders.emplace_back(inherited != nullptr ? inherited : "/usr/bin:/bin");
  return join(folders, ":");
}

fs::path output_path(const Context& context) {
  const Value name = context.option("output");
  if (name.present()) return context.work_dir() / name.text();
  std::string kind = context.option("kind").text();
  std::ranges::replace(kind, '/', '-');
  return context.work_dir() / (context.label() + "." + kind);
}

fs::path find_manifest(const Context& context, const fs::path& output) {
  if (const Value given = context.option("manifest"); given.present()) return given.path();
  if (fs::path written = output.string() + ".manifest.json"; fs::exists(written)) return written;
  return context.inputs().empty() ? fs::path() : context.input().manifest;
}

void check(Context& context) {
  const Value command = context.option("command");
  if (command.items().empty())
    throw ConfigError(command, "'command' is empty", "write [PROGRAM, ARGUMENT, ...]");
  const Value output = context.option("output");
  if (!output.present()) return;
  const std::string name = output.text();
  if (name.empty() || name == "." || name == ".." || name.find('/') != std::string::npos) {
    throw ConfigError(output, "'output' must be a file name with no folder",
                      "the file is written under --out");
  }
}

void run(Context& context) {
  const fs::path output = output_path(context);
  const Placeholders placeholders = placeholders_of(context, output);
  Command command{.environment = {{"PATH", search_path(context)}}, .folder = context.config_dir()};
  bool writes_output = false;
  for (const Value& argument : context.option("command").items()) {
    command.arguments.push_back(fill(argument, placeholders));
    for (const char* name : {"{output}", "{work_dir}"}) {
      writes_output = writes_output || argument.text().find(name) != std::string::npos;
    }
  }

  const Finished finished = run_command(command);
  const std::string printed = (writes_output || !finished.ok() ? finished.out : "") + finished.err;
  if (!printed.empty()) context.verbatim(printed);
  const std::string repeat = "to repeat it: " + command.shell_line();
  if (!finished.ok()) throw Error(command.arguments[0] + " " + finished.ending(), repeat);
  if (!writes_output) write_file(output, finished.out);
  if (!fs::exists(output)) throw Error(command.arguments[0] + " did not write " + output.string(), repeat);

  fs::path manifest;
  if (const fs::path original = find_manifest(context, output); !original.empty()) {
    manifest = output.string() + ".manifest.json";
    write_file(manifest, read_file(original));
  }
  context.publish("artifact", output, manifest);
}

Stage declare() {
  return {
      .name = "exec",
      .help = "Runs a command in the config's folder, with the CUDA toolkit's and LLVM's programs on PATH",
      .input_kinds = {"*"},
      .input_flags = OXIDE_INPUT_OPTIONAL,
      .outputs = {{.name = "artifact", .help = "What the command wrote", .kind_option = "kind"}},
      .options =
          {{.name = "command",
            .type = OXIDE_TYPE_LIST,
            .help =
                "The program and its arguments; no shell reads them. {input}, {input_manifest}, {output}, "
                "{work_dir} and {config_dir} become paths. Without {output} or {work_dir}, what it prints "
                "is the output",
            .required = true,
            .children = {{.name = "argument"}}},
           {.name = "kind", .help = "What the output holds, such as ptx", .required = true},
           {.name = "output", .help = "The output's file name. Default: LABEL.KIND"},
           {.name = "manifest",
            .type = OXIDE_TYPE_INPUT_PATH,
            .help = "The output's kernel manifest. Default: {output}.manifest.json if the command writes "
                    "that, else the input's"}},
      .run = run,
      .check = check};
}

}  // namespace
}  // namespace oxide::exec

OXIDE_PLUGIN(oxide::exec::declare())
