#include "cli/syntax.hpp"

namespace oxide::core {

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
      {"new-plugin", "DIR", "Write a CMake project for a plugin, with a test", {"name", "language"}},
      {"merge",
       "REPORTS..",
       "Make one report from those of a sweep's shards, or folders of them",
       {"output", "winners"}},
      {"diff", "OLD NEW", "Show what changed between two reports", {"fail-over", "json"}},
      {"stages", "[NAME]", "List the stages, or describe one with its options", {"markdown"}},
      {"schema", "", "Print a JSON Schema of configs, for editors", {}},
      {"completion", "SHELL", "Print the completion script for bash, fish or zsh", {}},
      {"cache", "", "Show where the stage cache is, and its size", {"clear"}},
      {"paths", "", "Show where the engine, its examples and its tools are", {"json"}},
      {"doctor", "", "Check the tools, and launch a kernel on each backend", {"device", "install"}}};
  return all;
}

std::vector<Flag> flags_of(const Syntax& command) {
  const bool compiles = command.name == "compile";
  std::vector<Flag> flags{
      {"output", compiles ? "FILE" : "DIR", "Where to write the result (required)", {}, 'o'},
      {"backend", "NAME", "llc (default) or nvvm", {"llc", "nvvm"}},
      {"arch", "ARCH", "The GPU to compile for, such as sm_90"},
      {"winners", "FILE",
       compiles ? "Take each kernel from its winning variant in this record"
                : "Record each kernel's fastest correct variant in this file"},
      {.name = "set",
       .value = "NAME=V",
       .help = "Change a setting, or as STAGE.OPTION=V an option. V is YAML",
       .repeats = true},
      {.name = "until", .value = "STAGE", .help = "Run only this stage and what it needs", .repeats = true},
      {"out", "DIR", "Where outputs go (default: oxide-out/<config name>)"},
      {"device", "D", "auto, gpu or cpu (default: OXIDE_DEVICE, else auto)", {"auto", "gpu", "cpu"}},
      {"jobs", "N", "Stages at once (default: one for each core)", {}, 'j'},
      {"name", "NAME", "The stage's name (default: made from the folder's)"},
      {"language", "L", "c++ (default) or c", {"c++", "c"}},
      {"resume", "", "Keep the launches that an earlier run into --out finished"},
      {"keep-going", "", "Pack even if some contestants fail to compile"},
      {"shard", "I/N", "Run share I of N of the rows; I is from 1 to N"},
      {"fail-over", "P%", "Fail if a time is slower by over this much, beyond the noise"},
      {"explain", "", "Say why each stage runs, or that it need not"},
      {"no-cache", "", "Run every stage, and store no result"},
      {"clear", "", "Remove the stored results first; toolchains and sysroots stay"},
      {"install", "", "First fetch the tools that are missing into the cache"},
      {"json", "", "Print one JSON document instead of the results"},
      {"dot", "", "Print the graph for Graphviz"},
      {"markdown", "", "Print the whole reference, or that of one stage, as Markdown"},
  };
  std::erase_if(flags, [&](const Flag& flag) { return !has(command.flags, flag.name); });
  flags.push_back({.name = "plugin-dir",
                   .value = "DIR",
                   .help = "Also load the plugins in this folder",
                   .repeats = true});
  flags.push_back({"help", "", "Show this help", {}, 'h'});
  return flags;
}

}  // namespace oxide::core
