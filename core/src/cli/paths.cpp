// The command `paths`.
#include <oxide/support/json.hpp>
#include <oxide/support/tool_roots.hpp>

#include "base/console.hpp"
#include "cli/commands.hpp"

namespace oxide::core {

int command_paths(const Engine& engine) {
  const Environment& environment = engine.environment();
  const ToolRoots roots(environment.home, environment.cache);
  json::object paths{{"home", environment.home.string()},
                     {"share", (environment.home / share_path).string()},
                     {"cache", environment.cache.string()}};
  for (const ToolRoot* root : roots.all()) paths[root->key] = root->folder.string();
  if (engine.arguments().json) {
    json::object document{{"format", "oxide-paths"}, {"version", 1}};
    document.insert(paths.begin(), paths.end());
    print(pretty_json(document));
    return 0;
  }
  for (const auto& [name, value] : paths) {
    const std::string folder = value.get_string().c_str();
    std::error_code ignored;
    if (folder.empty()) continue;
    print(concat(name, ": ", folder, std::filesystem::exists(folder, ignored) ? "" : " (missing)", '\n'));
  }
  return 0;
}

}  // namespace oxide::core
