#include "diff/stage.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <oxide/support/files.hpp>
#include <oxide/support/text.hpp>

#include "columns.hpp"
#include "diff/print.hpp"
#include "report_files.hpp"

namespace oxide::compare {
namespace {

/// The sign is required, because 0.03 could mean 3% or 0.03%.
std::optional<double> read_limit(Value option) {
  if (!option.present()) return std::nullopt;
  const std::string text = option.text();
  double percent = 0;
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), percent);
  if (error == std::errc() && std::string_view(rest) == "%" && std::isfinite(percent) && percent >= 0)
    return percent / 100;
  throw ConfigError(option, concat("the limit cannot be `", text, "`"), "write a percentage, such as 3%");
}

report::Report read_one(Value path) {
  std::vector<ReportFile> found = read_reports(path);
  if (found.size() != 1) {
    throw ConfigError(path, concat(path.text(), " holds ", found.size(), " reports"),
                      "name one report.json; `oxide-pipeline merge` makes one from a sweep's shards");
  }
  report::rank(found.front().report);  // For the times that it drops.
  return std::move(found.front().report);
}

std::string describe_regressions(const Changes& changes) {
  Lines parts;
  for (const Regression kind :
       {Regression::slower, Regression::broken, Regression::untimed, Regression::vanished}) {
    if (const auto count = std::ranges::count(changes.all, kind, &Change::regression); count > 0)
      parts.push_back(concat(count, " ", name_of(kind)));
  }
  return "the new report is worse: " + join(parts, ", ");
}

void run(Context& context) {
  const report::Report before = read_one(context.option("before"));
  const report::Report after = read_one(context.option("after"));
  const Changes changes = find_changes(before, after, read_limit(context.option("fail_over")));
  const std::string document = pretty_json(to_json(changes));
  write_file(context.work_dir() / "diff.json", document);
  context.publish("diff", context.work_dir() / "diff.json");
  context.result(context.option("json").flag() ? document : print_changes(changes));

  for (const std::string& warning : changes.warnings) context.warn(printable(warning));
  if (changes.regressions() > 0) context.fail_check(describe_regressions(changes));
  if (changes.compared() == 0) {
    context.fail_check("nothing could be compared: no contestant of any row has a time in both reports",
                       "both must be of the same sweep, and from a GPU; the emulator gives no times");
  }
}

void check(Context& context) {
  read_limit(context.option("fail_over"));
}

}  // namespace

Stage diff_stage() {
  return {.name = "diff-reports",
          .help = "Shows what changed between two reports, and fails if something got worse",
          .outputs = {{"diff", "diff", "the changes, as JSON"}},
          .options =
              {{.name = "before", .type = OXIDE_TYPE_INPUT_PATH, .help = "the old report", .required = true},
               {.name = "after", .type = OXIDE_TYPE_INPUT_PATH, .help = "the new report", .required = true},
               {.name = "fail_over", .help = "the slowdown to allow, such as 3%; any unless set"},
               {.name = "json",
                .type = OXIDE_TYPE_BOOL,
                .help = "print JSON instead of a table",
                .default_value = "false"}},
          .run = run,
          .check = check};
}

}  // namespace oxide::compare
