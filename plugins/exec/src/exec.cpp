// The stage `exec`: makes any command a stage.
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <oxide/plugin.hpp>
#include <oxide/support/failures.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/process.hpp>
#include <oxide/support/text.hpp>
#include <oxide/support/toolchain.hpp>

#include "compilers.hpp"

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

/// The toolchain's folders come first, so that `nvcc` or `llc` is the one that the other stages use. Rust's
/// comes last, so that `rustc` is the user's own if there is one.
std::string search_path(const Context& context) {
  const Toolchain toolchain(context);
  std::vector<std::string> folders;
  for (const fs::path& root : {toolchain.cuda_root(), toolchain.llvm_root()}) {
    if (!root.empty()) folders.push_back(root / "bin");
  }
  folders.push_back(inherited_search_path());
  if (!toolchain.rust_root().empty()) folders.push_back(toolchain.rust_root() / "bin");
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

Command command_of(const Context& context, const Placeholders& placeholders) {
  Command command{.folder = context.config_dir()};
  for (const Value& variable : context.option("env").items()) {
    const std::string value = fill(variable, placeholders);
    command.environment[variable.key()] = value;
    // So that we find the programs and libraries that the command will. This process runs no other stage.
    setenv(variable.key().c_str(), value.c_str(), 1);
  }
  command.environment["PATH"] = search_path(context);
  for (const Value& argument : context.option("command").items()) {
    command.arguments.push_back(fill(argument, placeholders));
  }
  return command;
}

bool writes_output(const Context& context) {
  const auto mentions = [&](const char* option, const char* placeholder) {
    return std::ranges::any_of(context.option(option).items(), [&](const Value& it) {
      return it.text().find(placeholder) != std::string::npos;
    });
  };
  return mentions("command", "{output}") || mentions("command", "{work_dir}") || mentions("env", "{output}");
}

/// Returns where the command's program is.
fs::path depend_on_declared(const Context& context, const Command& command,
                            const Placeholders& placeholders) {
  const Dependencies dependencies = dependencies_of(context);
  if (!context.option("inputs").present())
    dependencies.unknown("the files that it reads, which `inputs` may list");
  for (const Value& input : context.option("inputs").items()) dependencies.file(input.path());
  for (const Value& name : context.option("variables").items()) dependencies.variable(name.text());

  dependencies.variable("PATH");  // Also for a program named by its path, which may start others.
  const std::string folders = command.environment.at("PATH").value_or("");
  for (const Value& tool : context.option("tools").items()) {
    fs::path path;
    try {
      path = command.folder / dependencies.find_program(fill(tool, placeholders), folders);
    } catch (const Error&) {
      throw ConfigError(tool, "the tool " + tool.text() + " is not on PATH", "install it, or give its path");
    }
    if (!fs::is_regular_file(path)) {
      throw ConfigError(tool, "the tool " + path.string() + " is not a file", "list folders under 'inputs'");
    }
    dependencies.vouched_program(path, folders);
  }
  fs::path program = command.folder / dependencies.find_program(command.arguments[0], folders);
  dependencies.vouched_program(program, folders);
  return program;
}

void check_dependencies(const Context& context) {
  for (const char* name : {"depfile", "variables"}) {
    if (context.option(name).present() && !context.option("inputs").present()) {
      throw ConfigError(context.option(name), concat('\'', name, "' has no effect without 'inputs'"),
                        "list the files that the command reads, or write 'inputs: []'");
    }
  }
  const auto require_name = [](const Value& at, const std::string& name) {
    if (name.empty() || name.find('=') != std::string::npos) {
      throw ConfigError(at, concat('\'', name, "' cannot be a variable's name"),
                        "write 'env: { NAME: VALUE }' to set one, and 'variables: [NAME]' to depend on one");
    }
  };
  for (const Value& variable : context.option("env").items()) require_name(variable, variable.key());
  for (const Value& variable : context.option("variables").items()) require_name(variable, variable.text());
}

void check(Context& context) {
  check_dependencies(context);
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
  Command command = command_of(context, placeholders);
  const std::string repeat = "to repeat it: " + command.shell_line();
  const CompilerWatch watch(context, depend_on_declared(context, command, placeholders), command);

  const Finished finished = run_command(command);
  const std::string printed = (writes_output(context) || !finished.ok() ? finished.out : "") + finished.err;
  if (!printed.empty()) context.verbatim(printed);
  if (!finished.ok()) throw Error(command.arguments[0] + " " + finished.ending(), repeat);
  if (!writes_output(context)) write_file(output, finished.out);
  if (!fs::exists(output)) throw Error(command.arguments[0] + " did not write " + output.string(), repeat);
  if (context.option("kind").text() == "cubin" && is_cut_short(output))
    throw Error(command.arguments[0] + " did not write all of " + output.string() + "; is the disk full?",
                repeat);
  watch.finish();
  if (const Value depfile = context.option("depfile"); depfile.present()) {
    const fs::path list = command.folder / fill(depfile, placeholders);
    if (!fs::exists(list))
      throw Error(command.arguments[0] + " did not write the depfile " + list.string(), repeat);
    depend_on_listed(context, list);
  }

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
      .flags = OXIDE_STAGE_CACHEABLE,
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
                    "that, else the input's"},
           {.name = "env",
            .type = OXIDE_TYPE_MAP,
            .help = "Environment variables to set for the command",
            .children = {{.name = "value"}}},
           {.name = "inputs",
            .type = OXIDE_TYPE_LIST,
            .help =
                "The files and folders that it reads. The stage is cached only if this is given, even as []",
            .children = {{.name = "path", .type = OXIDE_TYPE_INPUT_PATH}}},
           {.name = "depfile",
            .help = "A file, such as {output}.d, in which it lists more inputs in Make's syntax"},
           {.name = "tools",
            .type = OXIDE_TYPE_LIST,
            .help = "Other programs that it runs: paths, or names to find on PATH",
            .children = {{.name = "program"}}},
           {.name = "variables",
            .type = OXIDE_TYPE_LIST,
            .help = "The environment variables that it reads. NAME* stands for all that start with NAME",
            .children = {{.name = "name"}}}},
      .run = run,
      .check = check};
}

}  // namespace
}  // namespace oxide::exec

OXIDE_PLUGIN(oxide::exec::declare())
