#include "build.hpp"

#include <algorithm>
#include <cstdlib>
#include <oxide/manifest.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/process.hpp>
#include <oxide/support/text.hpp>
#include <oxide/support/toolchain.hpp>

namespace oxide::ptx_pick {
namespace {

namespace fs = std::filesystem;
using winners::Role;

// So that the engine finds no `${reference}` in it.
std::string config_text(const json::value& config) {
  std::string text = pretty_json(config);
  for (std::size_t at = text.find("${"); at != std::string::npos; at = text.find("${", at + 3))
    text.insert(at, "$");
  return text;
}

std::string text_of(const json::value& value) {
  return value.is_string() ? std::string(value.get_string()) : json::serialize(value);
}

// A run takes its paths from the folder of its own config, which is elsewhere.
std::string locate_program(const std::string& path, const fs::path& folder) {
  return fs::path(path).has_parent_path() ? (folder / path).string() : path;
}

// A record has no absolute path into a home or a toolchain, and writes `./llc` as `llc`.
std::string locate_recorded_program(const Context& context, const std::string& path) {
  const char* home = std::getenv("HOME");
  const std::pair<std::string_view, fs::path> roots[] = {{"$HOME/", home != nullptr ? home : "/"},
                                                         {"$LLVM/", Toolchain(context).llvm_root()},
                                                         {"$CACHE/", context.cache_dir()},
                                                         {"$ENGINE/", context.home_dir()}};
  for (const auto& [name, root] : roots) {
    if (path.starts_with(name)) return (root / path.substr(name.size())).string();
  }
  const Value record = context.option("winners");
  if (path.starts_with('$')) {
    throw ConfigError(record, concat("the record does not say where `", path, "` is"),
                      "write that program's path in the record");
  }
  const fs::path folder = record.path().parent_path();
  return fs::is_regular_file(folder / path) ? (folder / path).string() : locate_program(path, folder);
}

}  // namespace

Build::Build(const Context& context) : context_(context), history_(history::read(context.history())) {
  const Artifact input = context.input();
  for (const history::Stage* stage = history_.find(input.stage); stage != nullptr;) {
    chain_.insert(chain_.begin(), stage);
    const bool goes_on = stage->from.size() == 1 && !winners::is_foreign(stage->use);
    stage = goes_on ? history_.find(stage->from[0].stage) : nullptr;
  }
  if (chain_.size() < 2 || chain_[chain_.size() - 2]->find("llvm-ir") == nullptr) {
    throw ConfigError(Value(),
                      concat("`", input.label, "` is not a backend, so no winner can take its place"),
                      "take the input straight from a stage such as ptx-llc or ptx-nvvm");
  }
  if (input.manifest.empty()) {
    throw ConfigError(Value(), concat("`", input.label, "` has no manifest to list its kernels"),
                      "give the stage that brings in the module a `manifest`");
  }
  const manifest::Manifest described = manifest::read(input.manifest);
  const std::size_t first_own = winners::is_foreign(chain_[0]->use) ? 1 : 0;
  request_ = {.recipe = winners::recipe_of(std::span(chain_).subspan(first_own)), .arch = described.arch};
  for (std::size_t i = first_own; i + 1 < chain_.size(); ++i) request_.stages.push_back(chain_[i]->use);
  for (const Value& name : context.option("may_change").items()) request_.may_change.push_back(name.text());
  for (const manifest::Kernel& kernel : described.kernels) request_.kernels.push_back(kernel.name);
}

// Defaults are left out, so that steps which do the same are equal.
Step Build::step_for(const history::Stage& stage, const std::string& use,
                     const winners::Recipe& recipe) const {
  Step step{use};
  const bool same_stage = use == stage.use;
  for (const auto& [name, value] : stage.options) {
    const bool applies = same_stage || name == "arch" || name == "timeout";
    if (winners::role_of(name) == Role::build && applies) step.options[name] = value;
  }
  const auto options_of = [](const winners::Recipe& from, const std::string& name) {
    return from.options.contains(name) ? from.options.at(name).as_object() : json::object();
  };
  for (const auto& [name, value] : options_of(request_.recipe, stage.use)) {
    if (winners::role_of(name) != Role::tuning || !same_stage) continue;
    step.options[name] = value;
    if (name == "llc") step.options[name] = locate_program(text_of(value), context_.config_dir());
  }
  // `choose` has seen to it that a winner means what the build does, or may differ.
  for (const auto& [name, value] : options_of(recipe, use)) {
    if (winners::role_of(name) == Role::tuning && &recipe == &request_.recipe) continue;
    if (lists_pass_plugins(name)) continue;
    step.options[name] = value;
    if (name == "llc") step.options[name] = locate_recorded_program(context_, text_of(value));
  }
  return step;
}

Steps Build::steps_for(const winners::Recipe& recipe) const {
  Steps steps;
  for (const history::Stage* stage : chain_)
    steps.push_back(step_for(*stage, stage == chain_.back() ? recipe.backend : stage->use, recipe));
  return steps;
}

Made Build::input_of(std::size_t step) const {
  const std::vector<history::Output>& outputs = chain_[step - 1]->outputs;
  const auto output = std::ranges::find(outputs, chain_[step]->from[0].output, &history::Output::name);
  if (output == outputs.end() || output->path.empty())
    throw Error(concat("the output of `", chain_[step - 1]->label, "` is not on this machine"));
  const fs::path manifest = output->path.string() + ".manifest.json";
  return {output->path, fs::exists(manifest) ? manifest : fs::path()};
}

Made Build::llvm_ir(const Steps& steps) {
  const Steps own = steps_for(request_.recipe);
  const std::size_t backend = steps.size() - 1;
  const std::size_t first = std::ranges::mismatch(steps, own).in1 - steps.begin();
  if (first >= backend) return input_of(backend);
  const std::span<const Step> rest = std::span(steps).subspan(first, backend - first);
  if (first == 0) return run({}, "", rest);
  const std::vector<history::Output>& outputs = chain_[first - 1]->outputs;
  const Made input = input_of(first);
  return run(input, std::ranges::find(outputs, input.path, &history::Output::path)->kind, rest);
}

Made Build::ptx(const Made& llvm_ir, const Step& backend) {
  return run(llvm_ir, "llvm-ir", {&backend, 1});
}

// The engine runs them, so that they are checked, kept apart and cached like any other stage.
Made Build::run(const Made& input, const std::string& kind, std::span<const Step> steps) {
  json::object stages;
  std::string last;
  if (!input.path.empty()) {
    json::object with{{"path", input.path.string()}, {"kind", kind}};
    if (!input.manifest.empty()) with["manifest"] = input.manifest.string();
    last = "input";
    stages[last] = {{"use", "file"}, {"with", with}};
  }
  for (const Step& step : steps) {
    json::object stage{{"use", step.use}, {"with", step.options}};
    if (!last.empty()) stage["from"] = last;
    last = concat("step", stages.size());
    stages[last] = std::move(stage);
  }
  const fs::path folder = context_.work_dir() / "runs" / std::to_string(++runs_);
  write_file(folder / "config.yaml", config_text({{"version", 1}, {"stages", stages}}));
  const Command engine{.arguments = {(context_.home_dir() / "bin/oxide-pipeline").string(), "run",
                                     (folder / "config.yaml").string(), "--json", "--out",
                                     (folder / "out").string()}};
  const Finished finished = run_command(engine);
  if (!finished.ok()) {
    throw Error(concat("cannot build a winner with ", steps.back().use, ":\n", finished.err,
                       "to repeat it: ", engine.shell_line()),
                "record the winners again, or take the kernels that it won out of the record");
  }
  const json::value report = json::parse(finished.out);
  const json::value& output = report.at("stages").as_array().back().at("outputs").at(0);
  const json::value& manifest = output.at("manifest");
  return {json::value_to<std::string>(output.at("path")),
          manifest.is_string() ? json::value_to<std::string>(manifest) : ""};
}

}  // namespace oxide::ptx_pick
