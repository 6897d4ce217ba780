// What `compare` found: report.json, typed. docs/results.md has the JSON form.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <oxide/history.hpp>
#include <oxide/measurements.hpp>
#include <oxide/statistics.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace oxide::report {

/// How often each instruction is written in a listing.
using Mix = std::map<std::string, std::uint64_t>;

/// A key of Report::texts, or empty if there is no such text.
using TextKey = std::string;

/// One kernel of one contestant. What is not known is absent or empty.
struct Code {
  std::string kernel;
  std::optional<std::uint64_t> registers;
  std::optional<std::uint64_t> spill_store_bytes;
  std::optional<std::uint64_t> spill_load_bytes;
  std::optional<std::uint64_t> stack_bytes;
  std::optional<std::uint64_t> shared_bytes;  ///< Static.
  std::optional<double> occupancy;            ///< From 0 to 1.
  Mix ptx_mix;                                ///< By opcode.
  Mix sass_mix;
  Mix ptx_classes;  ///< By class, such as `global` or `float`.
  Mix sass_classes;
  std::string source_file;  ///< Relative to the crate.
  std::uint64_t source_line = 0;
  TextKey source;  ///< Rust.
  TextKey ptx;
  TextKey sass;
  /// Unified, from the baseline's listing. Empty if either listing is missing, or if they do not differ.
  TextKey ptx_diff;
  TextKey sass_diff;
};

/// One of the stages that made a contestant's code.
struct CompileStep {
  std::string stage;  ///< An id in Report::stages.
  double seconds = 0;
  bool reused = false;  ///< If so, `seconds` are those of the run that made it.
};

/// `time` is absent unless it passed its checks on a real GPU.
struct Contestant : measurements::Contestant {
  /// Both are absent unless it and the baseline have a time. The baseline has a ratio of 1 and no `speed`,
  /// which JSON calls "baseline".
  std::optional<measurements::Ratio> ratio;
  std::optional<measurements::Speed> speed;
  std::vector<CompileStep> compile;  ///< Sources first.
  std::vector<Code> code;            ///< For each distinct kernel of the row.

  /// "faster", "slower", "same", "unclear", "baseline", or "" with no ratio.
  std::string_view speed_name() const;
  double compile_seconds() const;
};

/// One call of a launch stage.
struct Row {
  std::string name;
  json::object variant;  ///< Its values of the axes that are not contestants.
  std::string stage;
  std::string failure;  ///< Why the stage made no measurements, if it did not.
  std::vector<std::string> kernels;
  measurements::Device device;
  std::optional<measurements::Method> method;
  measurements::Seeds seeds;
  std::string reference;
  std::string fastest;  ///< Empty unless one is `faster` than every other that has a time.
  std::vector<Contestant> contestants;

  const Contestant* find(std::string_view contestant) const;
  /// How many contestants have a time.
  std::size_t timed() const;
};

struct Report {
  std::string engine;   ///< Its version.
  std::string created;  ///< Such as "2026-01-31T12:00:00Z".
  json::value config;
  json::value sweep;  ///< As in the history: which rows there are, and which shard this is. May be null.
  std::string baseline;
  std::vector<std::string> contestant_axes;
  double threshold = measurements::speed_threshold;
  std::vector<history::Stage> stages;  ///< Each after its sources. Outputs have no paths.
  std::vector<Row> rows;
  std::map<TextKey, std::string> texts;

  /// Of all rows, in order of appearance.
  std::vector<std::string> contestants() const;
  std::vector<std::string> row_axes() const;
  const history::Stage* find_stage(std::string_view id) const;

  /// Equal texts share a key. An empty text has the empty key.
  TextKey add_text(std::string text);
  /// Empty for an unknown key.
  std::string_view text(const TextKey& key) const;
};

/// A value of `variant` as it is shown.
std::string axis_text(const json::value& value);

std::uint64_t total(const Mix& mix);

/// The ratio of two contestants of one row. Both have a time.
measurements::Ratio ratio_of(const Contestant& contestant, const Contestant& baseline);

/// Drops the times that may not be ranked, then sets every `ratio`, `speed` and `fastest`.
void rank(Report& report);

/// The largest of each sort. Absent if nothing was compared in that way.
struct Errors {
  std::optional<double> absolute;
  std::optional<double> relative;
  std::optional<double> ulp;
};

/// Of its checks and of `so_far`.
Errors largest_errors(const Contestant& contestant, Errors so_far = {});

/// One contestant against the baseline, over the rows in which both have a time.
struct Summary {
  std::string contestant;
  std::size_t rows = 0;
  std::optional<double> geometric_mean;  ///< Of its ratios. Absent with no rows.
  std::size_t faster = 0;
  std::size_t slower = 0;
  std::size_t same = 0;
  std::size_t unclear = 0;
  Errors errors;  ///< Over all rows, also those in which it is wrong.
};

/// In the order of Report::contestants.
std::vector<Summary> summarize(const Report& report);

json::object to_json(const Report& report);
/// Throws a std::exception if the value is damaged.
Report from_json(const json::value& root);

/// These throw oxide::Error naming the file. Fields that an older report lacks are left empty.
Report read(const std::filesystem::path& path);
void write(const std::filesystem::path& path, const Report& report);

}  // namespace oxide::report
