// The command `doctor`.
#include <algorithm>

#include "base/console.hpp"
#include "cli/commands.hpp"
#include "run/worker_pool.hpp"

namespace oxide::core {
namespace {

constexpr double doctor_timeout = 120;

OptionValue default_options(const StageType& type) {
  OptionType record = type.options;
  for (OptionType& option : record.children) {
    option.required = false;
    if (option.type == OXIDE_TYPE_INPUT_PATH) option.default_value.reset();  // It is relative to a config.
  }
  const Location at{std::make_shared<const Source>(Source{.folder = std::filesystem::current_path()})};
  return check_options(record, {.shape = Node::Shape::Map}, type.name, at);
}

bool is_healthy(const StageType& type, const Environment& environment) {
  if (type.doctor == nullptr) return true;
  const OptionValue options = default_options(type);
  const Call call{.type = &type,
                  .callback = type.doctor,
                  .label = type.name,
                  .options = &options,
                  .environment = environment};
  WorkerPool pool;
  pool.start(0, call, doctor_timeout, [&](const Message& message) { print(render(message, type.name)); });
  const Outcome outcome = pool.wait().second;
  return outcome.status == Status::Done && outcome.failure().empty();
}

}  // namespace

int command_doctor(const Engine& engine) {
  const Registry& registry = engine.registry();
  print("home: " + engine.environment().home.string() + "\ncache: " + engine.environment().cache.string() +
        "\n");
  Names ailing;
  for (const auto& [name, type] : registry.types()) {
    if (!is_healthy(type, engine.environment())) ailing.push_back(name);
  }
  if (!ailing.empty()) print("not ready: " + join(ailing, ", ") + "\n");
  if (!registry.problems().empty()) print("not ready: some plugins were ignored\n");
  if (registry.types().empty()) print("not ready: there are no plugins\n");
  if (!ailing.empty() || !registry.problems().empty() || registry.types().empty()) return 1;
  print("every stage is ready\n");
  return 0;
}

}  // namespace oxide::core
