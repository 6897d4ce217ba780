#include "winners.hpp"

#include <algorithm>
#include <oxide/support/digest.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/text.hpp>

#include "columns.hpp"
#include "contests.hpp"

namespace oxide::compare {
namespace {

namespace fs = std::filesystem;

winners::Record read_if_there(const fs::path& path) {
  return fs::exists(path) ? winners::read(path) : winners::Record();
}

std::string why_nothing(const report::Report& report) {
  const auto ran_on_gpu = [](const report::Row& row) { return row.device.kind == "gpu"; };
  return std::ranges::any_of(report.rows, ran_on_gpu)
             ? "no contestant can be built again from Rust"
             : "nothing ran on a GPU, and the emulator is never timed";
}

std::string announce(const std::string& kernel, const winners::Contest& contest) {
  if (contest.ranking.empty()) return kernel + ": no variant was correct";
  const winners::Entry& winner = contest.ranking[0];
  std::vector<std::string> notes{describe(winner.recipe)};
  if (winner.tie) notes.emplace_back("a tie");
  if (!contest.timed_with.empty()) notes.push_back("timed with " + join(contest.timed_with, ", "));
  for (const winners::Other& other : contest.others) {
    if (other.ratio != 0 && other.ratio < 1 - measurements::speed_threshold)
      notes.push_back(concat(other.name, " took ", other.ratio, " of its time, but ", other.reason));
  }
  return concat(kernel, ": ", winner.name, " (", join(notes, "; "), ")");
}

void warn_of_other_gpus(const Context& context, const winners::Record& record, const std::string& gpu) {
  std::vector<std::string> kernels;
  for (const auto& [kernel, contests] : record) {
    if (std::ranges::any_of(contests, [&](const winners::Contest& it) { return it.gpu != gpu; }))
      kernels.push_back(kernel);
  }
  if (!kernels.empty())
    context.warn(printable(
        concat("the record also has winners from another GPU than ", gpu, ": ", join(kernels, ", "))));
}

}  // namespace

Option winners_option() {
  return {"winners", OXIDE_TYPE_OUTPUT_PATH,
          "record each kernel's fastest correct variant in this file, and keep its other kernels"};
}

void check_winners(const Context& context) {
  const Value option = context.option("winners");
  try {
    if (option.present()) read_if_there(option.path());
  } catch (const Error& error) {
    throw ConfigError(option, error.what(), error.fix());
  }
}

void record_winners(Context& context, const report::Report& report) {
  const Value option = context.option("winners");
  if (!option.present()) return;
  const json::value* shard =
      report.sweep.is_object() ? report.sweep.get_object().if_contains("shard") : nullptr;
  if (shard != nullptr && !shard->is_null()) {
    context.warn("a shard has only some of the rows, so it records no winners: use `merge --winners`");
    return;
  }
  const winners::Record fresh = hold_contests(report);
  if (fresh.empty()) {
    context.warn("no winners were recorded: " + why_nothing(report));
    return;
  }
  for (const report::Row& row : report.rows) {
    if (!row.failure.empty())
      context.warn(printable(concat("the winners were chosen without ", row.name, ", which failed")));
  }
  try {
    fs::create_directories(context.cache_dir() / "winners");
    const FileLock lock(context.cache_dir() / "winners" /
                        sha256(fs::weakly_canonical(option.path()).string()));
    winners::Record record = read_if_there(option.path());
    winners::update(record, fresh);
    winners::write(option.path(), record);
    warn_of_other_gpus(context, record, fresh.begin()->second[0].gpu);
  } catch (const std::exception& error) {
    context.fail_check(concat("no winners were recorded: ", error.what()));
    return;
  }
  std::string text = concat("\nwinners, recorded in ", printable(option.path().filename().string()), "\n");
  for (const auto& [kernel, contests] : fresh) {
    for (const winners::Contest& contest : contests)
      text += concat("  ", printable(announce(kernel, contest)), "\n");
  }
  context.result(text);
}

}  // namespace oxide::compare
