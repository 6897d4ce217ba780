#include "plan/plan.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <oxide/load_hints.hpp>
#include <oxide/support/text.hpp>
#include <utility>

#include "data/encode.hpp"
#include "plan/aliasing.hpp"
#include "plan/contestants.hpp"
#include "plan/contract.hpp"
#include "plan/globals.hpp"
#include "plan/signature.hpp"

namespace oxide::launch {
namespace {

namespace fs = std::filesystem;

constexpr double most_seconds = 1e9;

void check_one_form(Value options) {
  const Value launches = options["launches"];
  if (!launches.present()) return;
  if (launches.items().empty()) throw ConfigError(launches, "`launches` is empty");
  for (const char* key : {"kernel", "args"}) {
    if (options[key].present()) {
      throw ConfigError(options[key], concat("`", key, "` cannot go with `launches`"),
                        "move it into each launch");
    }
  }
  // These may be inherited from settings, which is harmless only if every launch overrides them.
  for (const char* key : {"threads", "grid", "block", "cluster", "cooperative", "shared_bytes"}) {
    const auto has_own = [&](Value launch) { return launch[key].present(); };
    if (options[key].present() && !std::ranges::all_of(launches.items(), has_own)) {
      throw ConfigError(options[key], concat("`", key, "` cannot go with `launches`"),
                        "move it into each launch");
    }
  }
}

void check_saves(const std::vector<Buffer>& buffers) {
  for (const Buffer& saved : buffers) {
    if (saved.save.empty()) continue;
    const Value at = saved.spec["save"];
    if (fs::is_directory(saved.save)) throw ConfigError(at, "`save` names a folder", "name a .npy file");
  }
}

ConfigError name_taken(const std::string& name, Value spec) {
  return {spec, concat("two buffers are named `", name, "`"), "rename the one in `buffers`"};
}

/// Adds one team's launches to a plan. The first team makes the buffers, and the others must ask for the
/// same.
class Planner {
 public:
  Planner(const Context& context, Generate generate, const Team& team, const Team& first, Plan& plan)
      : context_(context),
        generate_(generate),
        team_(team),
        first_(first),
        named_(team.options["buffers"]),
        plan_(plan) {}

  void run() && {
    const bool several = team_.options["launches"].present();
    for (const Value& spec : launch_specs(team_.options)) {
      add_launch(spec, several ? concat(launches_.size() + 1, ".") : "");
    }
    // Last, since any launch's signature may tell what a map's buffer holds.
    for (const auto& [name, spec] : tensor_maps_) add_tensor_map(name, spec);
    for (const Value& spec : named_.items()) {
      if (!find(spec)) {
        throw ConfigError(spec, concat("no launch uses the buffer `", spec.key(), "`"),
                          "pass it by name in `args`");
      }
    }
    for (const Buffer& buffer : plan_.buffers) {
      if (!used_.contains(buffer.name))
        throw unequal(buffer.spec, concat("the buffer `", buffer.name, "`"), first_, team_);
    }
    for (const std::size_t member : team_.members) plan_.launches[member] = launches_;
  }

 private:
  /// The contestants that describe the team's kernel: its own, unless none has a manifest.
  std::vector<Artifact> describers(Value kernel) const {
    const std::vector<Artifact> inputs = context_.inputs();
    std::vector<Artifact> found;
    for (const std::size_t member : team_.members) {
      if (!inputs[member].manifest.empty()) found.push_back(inputs[member]);
    }
    if (found.empty()) {
      std::ranges::copy_if(inputs, std::back_inserter(found),
                           [&](const Artifact& input) { return has_kernel(input, kernel.text()); });
    }
    return found.empty() ? inputs : found;
  }

  void add_launch(Value spec, const std::string& prefix) {
    const std::vector<manifest::Kernel> kernels = find_kernels(describers(spec["kernel"]), spec["kernel"]);
    for (const manifest::Kernel& kernel : kernels)
      plan_.stack_bytes = std::max(plan_.stack_bytes, manifest::stack_bytes(kernel));
    const manifest::Kernel& kernel = kernels[0];
    Launch launch{kernel.name, print_signature(kernel), read_geometry(spec, kernels)};
    try {
      check_names(kernel, spec);
      for (const manifest::Parameter& parameter : kernel.parameters) {
        const Value value = spec["args"][parameter.name];
        if (value.present()) launch.arguments.push_back(make_argument(parameter, value, prefix));
      }
      for (const std::string& warning : check_aliasing(kernel.name, std::exchange(borrows_, {})))
        plan_.warnings.insert(warning);
      for (const manifest::Kernel& each : kernels) check_contract(each, launch, spec);
    } catch (const ConfigError& error) {
      throw ConfigError(error.at(), concat(error.what(), "\n  in the launch of ", launch.signature),
                        error.fix());
    }
    launches_.push_back(std::move(launch));
  }

  static void check_names(const manifest::Kernel& kernel, Value spec) {
    const Value args = spec["args"];
    const std::vector<std::string> names = names_of(kernel.parameters);
    for (const Value& item : args.items()) {
      if (std::ranges::find(names, item.key()) == names.end()) {
        throw ConfigError(item, concat("`", kernel.name, "` has no parameter `", item.key(), "`"),
                          suggest(item.key(), names, "parameters"));
      }
    }
    for (const manifest::Parameter& parameter : kernel.parameters) {
      if (parameter.slots.empty() || args[parameter.name].present()) continue;
      throw ConfigError(args.present() ? args : spec["kernel"],
                        concat("the argument `", parameter.name, "` is missing"),
                        concat("add it to `args`; its type is ", parameter.type.name));
    }
  }

  /// The name of one of `buffers` that an argument refers to, if it does.
  static Value reference(Value argument) { return argument.is_scalar() ? argument : argument["buffer"]; }

  Argument make_argument(const manifest::Parameter& parameter, Value value, const std::string& prefix) {
    Argument argument{parameter.name, Bytes(parameter.type.size, '\0'), {}, parameter.slots};
    Encoder(argument.bytes, [&](const Type& type, Value spec, std::uint64_t offset, const std::string& path) {
      write_pointer(argument, type, spec, offset, path);
      if (const Value name = reference(spec); name.present())
        borrows_.push_back({path.substr(prefix.size()), type, name, path == prefix + parameter.name});
    }).write(parameter.type, value, 0, prefix + parameter.name);
    return argument;
  }

  void write_pointer(Argument& argument, const Type& type, Value spec, std::uint64_t offset,
                     const std::string& path) {
    if (takes_tensor_map(type, spec)) {
      check_tensor_map(spec["tensor_map"]);
      argument.relocations.push_back({offset, plan_.tensor_maps.size() + tensor_maps_.size(), true});
      tensor_maps_.emplace_back(path, spec["tensor_map"]);
      return;
    }
    check_buffer(spec, context_.config_dir());
    const Value name = reference(spec);
    const std::size_t index =
        name.present() ? use_named(type, name) : add_buffer(path, type.element[0], spec);
    Buffer& buffer = plan_.buffers[index];
    buffer.writable = buffer.writable || type.writable;
    argument.relocations.push_back({offset, index});
    const std::uint64_t count = buffer.count();
    if (type.kind == Kind::slice) {
      std::memcpy(&argument.bytes[offset + 8], &count, sizeof count);
    } else if (count == 0 && type.name.starts_with('&')) {
      throw ConfigError(spec, concat(type.name, " needs a buffer of at least one element"));
    }
    if (spec["fields"].present()) {
      Encoder(argument.bytes).write_fields(type.name, type.fields, spec["fields"], offset, path);
      return;
    }
    for (const Field& field : type.fields) {
      if (field.type.size == 0) continue;
      throw ConfigError(spec, concat(type.name, " also needs its `", field.name, "`"),
                        concat("add `fields: { ", field.name, ": ... }`"));
    }
  }

  // A descriptor that the kernel may write can also be a plain buffer, for it to fill.
  static bool takes_tensor_map(const Type& pointer, Value spec) {
    const bool fits = pointer.kind == Kind::pointer && is_tma_descriptor(pointer.element[0]);
    const Value map = spec["tensor_map"];
    if (!map.present()) {
      if (!fits || pointer.writable) return false;
      throw ConfigError(spec, concat(pointer.name, " takes a tensor map"),
                        "write `{ tensor_map: { buffer: NAME, type: f32, box: [ROWS, COLUMNS] } }`");
    }
    if (!fits)
      throw ConfigError(map, concat("a tensor map is for a *const TmaDescriptor, not ", pointer.name));
    for (const Value& item : spec.items()) {
      if (item.raw() != map.raw())
        throw ConfigError(item, concat("`", item.key(), "` cannot go with `tensor_map`"));
    }
    return true;
  }

  void add_tensor_map(const std::string& name, Value spec) {
    const Value content = named("a tensor map", spec["buffer"]);
    const std::optional<std::size_t> known = find(content);
    const std::size_t buffer = known ? *known : add_buffer(content.key(), element_of_tensor(spec), content);
    TensorMap& map = plan_.tensor_maps.emplace_back(make_tensor_map(spec, plan_.buffers[buffer]));
    map.name = name;
    map.buffer = buffer;
  }

  /// The entry of `buffers` that `user` refers to.
  Value named(const std::string& user, Value name) const {
    const Value spec = named_[name.text()];
    if (!spec.present()) {
      std::vector<std::string> names;
      for (const Value& item : named_.items()) names.push_back(item.key());
      const std::string example =
          name.text().ends_with(".npy") ? "{ file: " + name.text() + " }" : "{ zeros: 1024 }";
      throw ConfigError(
          name, concat(user, " takes a buffer, and `buffers` has none named `", name.text(), "`"),
          names.empty()
              ? (name.key() == "buffer" ? "declare it there, as " : "write one in place, such as ") + example
              : suggest(name.text(), names, "buffers"));
    }
    return spec;
  }

  std::size_t use_named(const Type& pointer, Value name) {
    const Value spec = named(pointer.name, name);
    const std::optional<std::size_t> known = find(spec);
    if (!known) return add_buffer(name.text(), pointer.element[0], spec);
    if (const Buffer& buffer = plan_.buffers[*known]; !same_layout(buffer.element, pointer.element[0])) {
      throw ConfigError(name, concat("`", buffer.name, "` holds ", buffer.element.name,
                                     " where it is first used, but is passed here as ", pointer.name));
    }
    return *known;
  }

  std::size_t add_buffer(const std::string& name, const Type& element, Value spec) {
    if (used_.contains(name)) throw name_taken(name, spec);
    if (&team_ == &first_) plan_.buffers.push_back(make_buffer(name, element, spec, generate_));
    const auto buffer = std::ranges::find(plan_.buffers, name, &Buffer::name);
    if (buffer == plan_.buffers.end() || !same_layout(buffer->element, element) ||
        (buffer->spec.raw() != spec.raw() && !same_buffer(buffer->spec, spec)))
      throw unequal(spec, concat("the buffer `", name, "`"), first_, team_);
    const std::size_t index = buffer - plan_.buffers.begin();
    used_[name] = {spec, index};
    return index;
  }

  /// The index of the buffer that one of `buffers` has become.
  std::optional<std::size_t> find(Value spec) const {
    const auto found = used_.find(spec.key());
    if (found == used_.end() || found->second.spec.raw() != spec.raw()) return std::nullopt;
    return found->second.index;
  }

  struct Use {
    Value spec;
    std::size_t index = 0;
  };

  const Context& context_;
  Generate generate_;
  const Team& team_;
  const Team& first_;
  Value named_;
  Plan& plan_;
  std::map<std::string, Use> used_;
  std::vector<std::pair<std::string, Value>> tensor_maps_;
  std::vector<Borrow> borrows_;  ///< Of the launch in hand.
  std::vector<Launch> launches_;
};

}  // namespace

std::vector<Value> launch_specs(Value options) {
  return options["launches"].present() ? options["launches"].items() : std::vector{options};
}

void check_options(Value options, const fs::path& config_dir) {
  check_one_form(options);
  for (const Value& launch : launch_specs(options)) {
    if (!launch["kernel"].present()) throw ConfigError(launch, "no kernel is named", "add `kernel: NAME`");
    read_geometry(launch);
    for (const Value& argument : launch["args"].items()) {
      if (names_npy_file(argument)) check_buffer(argument, config_dir);
      // Without a `box` it might be a field of a struct.
      if (const Value map = argument["tensor_map"]; map["box"].present()) check_tensor_map(map);
    }
  }
  for (const Value& buffer : options["buffers"].items()) {
    for (const char* key : {"buffer", "fields"}) {
      if (buffer[key].present()) throw ConfigError(buffer[key], concat("`", key, "` belongs in `args`"));
    }
    check_buffer(buffer, config_dir);
  }
  for (const Value& global : options["globals"].items()) {
    if (names_npy_file(global)) check_buffer(global, config_dir, /*is_sized=*/true);
  }
  read_sampling(options);
  if (options["stack_bytes"].present())
    integer_between(options["stack_bytes"], 1, manifest::most_stack_bytes);
  for (const char* name : {"heap_bytes", "print_bytes"}) {
    if (const Value size = options[name]; size.present() && size.integer() < 1)
      throw ConfigError(size, concat("`", name, "` must be at least 1"));
  }
  if (const Value limit = options["emulator_timeout"];
      limit.present() && !(limit.number() >= 0 && limit.number() <= most_seconds))
    throw ConfigError(limit, "`emulator_timeout` must be a number of seconds, or 0 for no limit");
}

Plan make_plan(const Context& context, Generate generate) {
  const std::vector<Team> teams = form_teams(context);
  for (const Team& team : teams) check_options(team.options, context.config_dir());
  Plan plan{.reference = find_reference(context),
            .isolate = context.option("isolate").flag(),
            .sampling = read_sampling(context.options())};
  plan.launches.resize(context.inputs().size());
  for (const Team& team : teams) Planner(context, generate, team, teams.front(), plan).run();
  for (Buffer& global : make_globals(context)) {
    if (std::ranges::count(plan.buffers, global.name, &Buffer::name) > 0)
      throw name_taken(global.name, global.spec);
    plan.buffers.push_back(std::move(global));
  }
  check_saves(plan.buffers);
  if (const Value stack = context.option("stack_bytes"); stack.present()) plan.stack_bytes = stack.integer();
  if (const Value heap = context.option("heap_bytes"); heap.present()) plan.heap_bytes = heap.integer();
  if (const Value print = context.option("print_bytes"); print.present()) plan.print_bytes = print.integer();
  return plan;
}

}  // namespace oxide::launch
