// Each command returns the program's exit status.
#pragma once

#include "cli/engine.hpp"

namespace oxide::core {

int command_run(const Engine& engine);
int command_compile(const Engine& engine);
int command_check(const Engine& engine);
int command_graph(const Engine& engine);
int command_show(const Engine& engine);
int command_pack(const Engine& engine);
int command_new_plugin(const Engine& engine);
int command_merge(const Engine& engine);
int command_diff(const Engine& engine);
int command_stages(const Engine& engine);
int command_schema(const Engine& engine);
int command_cache(const Engine& engine);
int command_paths(const Engine& engine);
/// Makes its own engine, since `--install` comes before the plugins are loaded.
int command_doctor(Arguments arguments);

}  // namespace oxide::core
