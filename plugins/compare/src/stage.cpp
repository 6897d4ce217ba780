#include <array>
#include <ctime>
#include <exception>
#include <oxide/plugin.hpp>
#include <oxide/report.hpp>

#include "baseline.hpp"
#include "diff/stage.hpp"
#include "merge/stage.hpp"
#include "publish.hpp"
#include "why.hpp"
#include "winners.hpp"

namespace oxide::compare {
namespace {

using report::Report;
using report::Row;

std::string now() {
  const std::time_t seconds = std::time(nullptr);
  std::tm utc{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", gmtime_r(&seconds, &utc))};
}

/// An input that cannot be read costs only its own row.
Row row_of(Context& context, const Artifact& input) {
  Row row{.name = input.label, .stage = input.stage, .failure = input.failure};
  for (const Value& axis : input.variant.items()) row.variant[axis.key()] = axis.text();
  if (!row.failure.empty()) return row;
  try {
    measurements::Measurements measured = measurements::read(input.path);
    row.kernels = std::move(measured.kernels);
    row.device = std::move(measured.device);
    row.method = std::move(measured.method);
    row.seeds = std::move(measured.seeds);
    row.reference = std::move(measured.reference);
    for (measurements::Contestant& it : measured.contestants) row.contestants.push_back({std::move(it)});
  } catch (const Error& error) {
    row.failure = error.what();
    context.fail_check(row.failure, error.fix());
  }
  return row;
}

Report gather(Context& context, const history::History& history) {
  Report report{.engine = history.engine,
                .created = now(),
                .config = history.config,
                .sweep = history.sweep,
                .stages = history.stages};
  for (const Value& axis : context.option("contestants").items())
    report.contestant_axes.push_back(axis.text());
  for (const Artifact& input : context.inputs()) report.rows.push_back(row_of(context, input));
  if (const std::vector<std::string> names = report.contestants(); !names.empty()) report.baseline = names[0];
  return report;
}

void choose_baseline(Value wanted, Report& report) {
  // A row that failed, or that another shard has, may be the one with the baseline.
  const json::value* shard =
      report.sweep.is_object() ? report.sweep.get_object().if_contains("shard") : nullptr;
  bool is_whole = shard == nullptr || shard->is_null();
  std::vector<Candidate> candidates;
  for (const Row& row : report.rows) {
    is_whole = is_whole && row.failure.empty();
    for (const report::Contestant& contestant : row.contestants) {
      Candidate& candidate = candidates.emplace_back(Candidate{contestant.name});
      for (const auto& axis : contestant.variant)
        candidate.variant[axis.key()] = report::axis_text(axis.value());
    }
  }
  try {
    report.baseline = find_baseline(wanted, candidates);
  } catch (const NoSuchContestant&) {
    if (is_whole) throw;
    report.baseline = wanted.is_scalar() ? wanted.text() : "";
  }
}

void run(Context& context) {
  const history::History history =
      context.history().empty() ? history::History() : history::read(context.history());
  Report report = gather(context, history);
  std::exception_ptr bad_baseline;
  try {
    if (const Value wanted = context.option("baseline"); wanted.present()) choose_baseline(wanted, report);
  } catch (const ConfigError&) {
    // The measurements are made by now, so show them first, against the first contestant.
    bad_baseline = std::current_exception();
  }
  report::rank(report);
  explain(context, history, report);
  publish(context, report);
  if (bad_baseline) std::rethrow_exception(bad_baseline);
}

/// Before anything runs, the inputs are the contestants, if the engine knows them all.
void check(Context& context) {
  check_winners(context);
  std::vector<Candidate> candidates;
  for (const Artifact& input : context.inputs()) {
    if (!input.path.empty()) return;
    Candidate& candidate = candidates.emplace_back(Candidate{input.label});
    for (const Value& axis : input.variant.items()) candidate.variant[axis.key()] = axis.text();
  }
  if (const Value wanted = context.option("baseline"); wanted.present() && !candidates.empty())
    find_baseline(wanted, candidates);
}

Stage stage() {
  std::vector<Option> options{baseline_option(),
                              {"contestants", OXIDE_TYPE_AXES,
                               "the matrix axes whose values compete within a row; the other axes make rows"},
                              winners_option()};
  for (Option& option : copy_options()) options.push_back(std::move(option));
  return {.name = "compare",
          .help = "Sets the checks, times and code of launch stages side by side",
          .input_kinds = {"measurements"},
          .input_flags = OXIDE_INPUT_MANY | OXIDE_INPUT_SURVIVES_FAILURE | OXIDE_INPUT_ALL_VARIANTS,
          .outputs = report_outputs(),
          .options = options,
          .run = run,
          .check = check,
          .history_kinds = explaining_kinds()};
}

}  // namespace
}  // namespace oxide::compare

OXIDE_PLUGIN(oxide::compare::stage(), oxide::compare::merge_stage(), oxide::compare::diff_stage())
