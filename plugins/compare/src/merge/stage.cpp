#include "merge/stage.hpp"

#include <algorithm>
#include <oxide/support/text.hpp>

#include "columns.hpp"
#include "merge/combine.hpp"
#include "publish.hpp"
#include "winners.hpp"

namespace oxide::compare {
namespace {

std::vector<ReportFile> gather(Context& context) {
  std::vector<ReportFile> parts;
  for (const Value& path : context.option("reports").items()) {
    std::vector<ReportFile> found = read_reports(path);
    if (found.empty()) context.warn("there is no report in " + path.text());
    // An earlier merge into the same folder would repeat rows that have been measured again since.
    const auto merged = [](const ReportFile& it) { return is_merged(it.report); };
    if (!std::ranges::all_of(found, merged)) std::erase_if(found, merged);
    std::ranges::move(found, std::back_inserter(parts));
  }
  return parts;
}

Combined combine_named(Context& context) {
  const std::vector<ReportFile> parts = gather(context);
  const Value reports = context.option("reports");
  if (parts.empty())
    throw ConfigError(reports, "there is nothing to merge",
                      "name the folders that the shards wrote, or their report.json");
  try {
    return combine(parts);
  } catch (const Error& error) {
    throw ConfigError(reports, printable(error.what()), error.fix());
  }
}

bool has_failure(const report::Row& row) {
  return !row.failure.empty() || std::ranges::any_of(row.contestants, [](const report::Contestant& it) {
    return !passed(it.verdict);
  });
}

void run(Context& context) {
  const Combined combined = combine_named(context);
  for (const std::string& warning : combined.warnings) context.warn(printable(warning));
  publish(context, combined.report);

  const std::vector<report::Row>& rows = combined.report.rows;
  const std::size_t missing = combined.missing_rows.size();
  const std::vector<std::string>& shards = combined.missing_shards;
  if (missing > 0) {
    context.fail_check(concat("no report has ", missing, " of the sweep's ", rows.size(), " rows",
                              shards.empty() ? ""
                                             : concat(", those of shard", shards.size() > 1 ? "s " : " ",
                                                      join(shards, ", "))),
                       "run what is missing, with --resume, and merge again");
  }
  if (const std::size_t failed = std::ranges::count_if(rows, has_failure) - missing; failed > 0)
    context.fail_check(concat("something is wrong or failed in ", failed, " of ", rows.size(), " rows"));
}

}  // namespace

Stage merge_stage() {
  return {.name = "merge-reports",
          .help = "Makes one report from those of a sweep's shards",
          .outputs = report_outputs(),
          .options = {{.name = "reports",
                       .type = OXIDE_TYPE_LIST,
                       .help = "report files, or folders to search for them",
                       .required = true,
                       .children = {{.name = "path", .type = OXIDE_TYPE_INPUT_PATH}}},
                      winners_option()},
          .run = run};
}

}  // namespace oxide::compare
