// A registry of stages that never run, and graphs built against it.
#pragma once

#include <oxide/plugin.hpp>
#include <string>
#include <vector>

#include "graph/graph.hpp"

namespace oxide::core::test {

inline std::vector<Option> source_options() {
  Option arch{.name = "arch", .type = OXIDE_TYPE_CHOICE, .default_value = "sm_75"};
  for (int level = 75; level < 100; ++level) arch.choices.push_back("sm_" + std::to_string(level));
  const Option buffer{
      .type = OXIDE_TYPE_RECORD,
      .children = {{.name = "zeros", .type = OXIDE_TYPE_INTEGER, .help = "How many", .required = true},
                   {.name = "seed", .type = OXIDE_TYPE_INTEGER, .default_value = "7"}}};
  const Option argument{.type = OXIDE_TYPE_ONE_OF, .children = {{.type = OXIDE_TYPE_NUMBER}, buffer}};
  return {arch,
          {.name = "count", .type = OXIDE_TYPE_INTEGER},
          {.name = "fast", .type = OXIDE_TYPE_BOOL, .default_value = "false"},
          {.name = "text"},
          {.name = "input", .type = OXIDE_TYPE_INPUT_PATH},
          {.name = "save", .type = OXIDE_TYPE_OUTPUT_PATH},
          {.name = "grid", .type = OXIDE_TYPE_LIST, .children = {{.type = OXIDE_TYPE_INTEGER}}},
          {.name = "args", .type = OXIDE_TYPE_MAP, .children = {argument}}};
}

inline oxide::Stage converter(const std::string& name, const std::string& from, const std::string& to) {
  return {
      .name = name, .input_kinds = {from}, .outputs = {{.name = "out", .kind = to}}, .run = [](Context&) {}};
}

inline std::vector<oxide::Stage> stages() {
  oxide::Stage source = converter("source", "", "mir");
  source.input_kinds.clear();
  source.options = source_options();
  oxide::Stage launch = converter("launch", "mir", "mir");
  launch.flags = OXIDE_STAGE_LAUNCHES;
  launch.input_flags = OXIDE_INPUT_MANY | OXIDE_INPUT_SURVIVES_FAILURE;
  launch.exclusive_resource = "gpu";
  oxide::Stage timer = converter("timer", "mir", "times");
  timer.input_flags = OXIDE_INPUT_MANY | OXIDE_INPUT_CONTESTANTS;
  timer.options = {{.name = "kernel"},
                   {.name = "threads", .type = OXIDE_TYPE_INTEGER},
                   {.name = "block", .type = OXIDE_TYPE_ANY},
                   {.name = "keep", .type = OXIDE_TYPE_OUTPUT_PATH}};
  oxide::Stage table = converter("table", "times", "table");
  table.input_flags = OXIDE_INPUT_MANY | OXIDE_INPUT_ALL_VARIANTS;
  table.options = {{.name = "contestants", .type = OXIDE_TYPE_AXES}};
  return {source,
          launch,
          timer,
          table,
          converter("retime", "times", "times"),
          converter("pass", "mir", "mir"),
          converter("lower", "mir", "llvm"),
          converter("ptx-llc", "llvm", "ptx"),
          converter("assemble", "ptx", "cubin")};
}

inline const Registry& registry() {
  static const Plugin plugin(stages());
  static const Registry all = [] {
    Registry made;
    made.add(plugin.raw(), "test.so");
    return made;
  }();
  return all;
}

inline Graph graph_of(const std::string& yaml, const Names& sets = {}) {
  std::vector<Override> overrides;
  overrides.reserve(sets.size());
  for (const std::string& assignment : sets) overrides.push_back(parse_override(assignment));
  const Node root = parse_yaml(yaml, {.name = "c.yaml", .folder = "/no-such-folder", .is_file = true});
  return build_graph(make_config(root, overrides), registry());
}

inline Message error_of(const std::string& yaml, const Names& sets = {}) {
  try {
    graph_of(yaml, sets);
  } catch (const UsageError& error) {
    return error.message();
  }
  return {Level::Error, "accepted"};
}

/// "LINE: TEXT | FIX"
inline std::string complaint(const std::string& yaml, const Names& sets = {}) {
  const Message error = error_of(yaml, sets);
  return concat(error.place.line, ": ", error.text, " | ", error.fix);
}

inline std::string show(const OptionValue& value) {
  if (value.is_scalar()) return value.text;
  Names items;
  items.reserve(value.items.size());
  for (const OptionValue& item : value.items)
    items.push_back((value.is_map() ? item.key + "=" : "") + show(item));
  return "(" + join(items, " ") + ")";
}

/// A config whose first stage is on line 3.
inline std::string with_stages(const std::string& lines) {
  return "version: 1\nstages:\n" + lines + "\n";
}

}  // namespace oxide::core::test
