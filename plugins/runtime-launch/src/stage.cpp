#include <algorithm>
#include <cstdlib>
#include <oxide/plugin.hpp>
#include <oxide/support/text.hpp>

#include "contest/judge.hpp"
#include "contest/saving.hpp"
#include "contest/timing.hpp"
#include "contest/trial.hpp"
#include "contest/upstream.hpp"
#include "device/session.hpp"
#include "plan/options.hpp"
#include "plan/plan.hpp"

namespace oxide::launch {
namespace {

namespace fs = std::filesystem;

constexpr const char* default_emulator_timeout = "60";

std::vector<Entry> enter(const std::vector<Artifact>& inputs) {
  std::vector<Entry> entries;
  for (const Artifact& input : inputs) {
    Entry& entry =
        entries.emplace_back(Entry{entries.size(), input, {.name = input.label, .stage = input.stage}});
    for (const Value& axis : input.variant.items()) entry.record.variant[axis.key()] = axis.text();
    if (!input.failure.empty()) entry.reject(Verdict::failed, Error("it was not compiled: " + input.failure));
  }
  return entries;
}

// Those without a manifest depend on another's, which may be among the failures.
bool signature_is_lost(const std::vector<Artifact>& inputs) {
  return std::ranges::all_of(inputs, [](const Artifact& input) { return input.manifest.empty(); }) &&
         std::ranges::any_of(inputs, [](const Artifact& input) { return !input.failure.empty(); });
}

/// Options override the emulator's own variables.
Library library_for(Context& context) {
  Library library = choose_library(context.device(), context.home_dir());
  const Value races = context.option("check_races");
  if (!library.emulated) {
    if (races.present() && races.flag()) context.warn("races are not checked on a GPU; use --device cpu");
    return library;
  }
  // So that `--resume` does not keep these results once there is a GPU.
  context.depend(OXIDE_DEPEND_TOOL, library.name);
  if (context.device() == "auto") {
    context.depend(OXIDE_DEPEND_FILE, "/proc/driver/nvidia/version");
    context.depend(OXIDE_DEPEND_VARIABLE, "LD_LIBRARY_PATH");
  }
  context.depend(OXIDE_DEPEND_VARIABLE, "OXIDE_EMULATOR_*");
  if (races.present()) library.environment["OXIDE_EMULATOR_RACES"] = races.flag() ? "1" : "0";
  const char* const variable = "OXIDE_EMULATOR_TIMEOUT";
  if (const Value timeout = context.option("emulator_timeout"); timeout.present()) {
    library.environment[variable] = concat(timeout.number());
  } else if (const char* own = std::getenv(variable); own == nullptr || *own == '\0') {
    library.environment[variable] = default_emulator_timeout;
  }
  return library;
}

void hold_contest(Context& context, std::vector<Entry>& entries, measurements::Measurements& measured) {
  const Plan plan = make_plan(context, Generate::all);
  for (const std::string& warning : plan.warnings) context.warn(warning);
  for (const Buffer& buffer : plan.buffers) {
    if (buffer.seed) measured.seeds[buffer.name] = *buffer.seed;
  }
  const Library library = library_for(context);
  Session session(library, plan, context.inputs());
  measured.device = session.device();
  substitute_ptx(context, session, entries);
  for (Entry& entry : entries) {
    if (entry.code.failure.empty()) run_trial(session, entry);
    keep_cubin(context.work_dir() / "code", entry);
    keep_appended(context.work_dir() / "appended", plan, entry);
    pass_on_printed(context.work_dir() / "printed", entry);
  }
  if (const Entry* reference = judge(plan, entries)) measured.reference = reference->record.name;
  try {
    if (plan.sampling.samples != 0U && !library.emulated) measured.method = time_entries(session, entries);
  } catch (const Error& error) {
    context.fail_check(concat("nothing was timed: ", error.what()), error.fix());
  }
  const bool saved = save_results(context, plan, entries);
  publish_buffers(context, plan, entries, /*needed=*/!saved);
}

void announce(Context& context, const Entry& entry) {
  const measurements::Contestant& record = entry.record;
  for (const std::string& warning : entry.warnings) context.warn(record.name + ": " + warning);
  for (const Error& error : entry.errors) context.fail_check(record.name + ": " + error.what(), error.fix());
}

/// One line, which is all that a config without a `compare` stage shows.
std::string summary(const measurements::Measurements& measured) {
  std::vector<std::string> parts;
  parts.reserve(measured.contestants.size());
  for (const measurements::Contestant& it : measured.contestants)
    parts.push_back(concat(it.name, " ", name_of(it.verdict), it.time ? ", " + it.time->describe() : ""));
  const measurements::Device& device = measured.device;
  return concat("on ", device.kind == "gpu" ? device.name : device.describe(), ": ", join(parts, "; "));
}

void run(Context& context) {
  std::vector<Entry> entries = enter(context.inputs());
  measurements::Measurements measured;
  if (signature_is_lost(context.inputs())) {
    for (Entry& entry : entries) {
      if (entry.errors.empty())
        entry.reject(Verdict::failed,
                     Error("it has no manifest, and no contestant that has one was compiled"));
    }
    publish_buffers(context, {}, entries, /*needed=*/true);
  } else {
    hold_contest(context, entries, measured);
  }

  for (const Value& launch : launch_specs(context.options()))
    measured.kernels.push_back(launch["kernel"].text());
  for (const Entry& entry : entries) {
    announce(context, entry);
    measured.contestants.push_back(entry.record);
  }
  if (measured.device.kind != "none") context.info(summary(measured));
  const fs::path path = context.work_dir() / "measurements.json";
  measurements::write(path, measured);
  context.publish("measurements", path);
  for (const char* folder : {"printed", "code", "appended"}) {
    fs::create_directories(context.work_dir() / folder);
    context.publish(folder, context.work_dir() / folder);
  }
}

void check(Context& context) {
  // `pack` asks again once the contestants are compiled.
  if (context.inputs().empty()) {
    check_options(context.options(), context.config_dir());
  } else {
    make_plan(context, Generate::one);
  }
}

void doctor(Context& context) {
  const Library library = choose_library(context.device(), context.home_dir());
  const std::string device = probe_device(library).describe();
  if (!library.emulated) return context.info(device);
  context.info(concat(context.device() == "cpu" ? "" : "no NVIDIA driver is installed, so ",
                      "kernels run on ", device, ", and are checked but not timed"));
}

Stage stage() {
  return {
      .name = "runtime-launch",
      .help = "Launches a kernel from each input with the same arguments, checks the results and times them",
      .flags = OXIDE_STAGE_LAUNCHES,
      .input_kinds = {"ptx", "cubin"},
      .input_flags = OXIDE_INPUT_MANY | OXIDE_INPUT_SURVIVES_FAILURE | OXIDE_INPUT_CONTESTANTS,
      .outputs =
          {{"measurements", "measurements", "each contestant's verdict and times, as JSON"},
           {"buffers", "buffers", "a folder of CONTESTANT/BUFFER.npy"},
           {"printed", "printed", "a folder of CONTESTANT.txt, for each that printed"},
           {"code", "code", "a folder of CONTESTANT.cubin, for each cubin that a GPU was given"},
           {"appended", "appended-buffers",
            "a folder of CONTESTANT/LAUNCH.KERNEL/NAME.npy and .txt, for each buffer that a pass appended"}},
      .options = stage_options(),
      .exclusive_resource = "gpu",
      .run = run,
      .check = check,
      .doctor = doctor,
      .history_kinds = {"ptx"}};
}

}  // namespace
}  // namespace oxide::launch

OXIDE_PLUGIN(oxide::launch::stage())
