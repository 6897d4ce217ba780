#include "csv.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <oxide/support/text.hpp>

namespace oxide::compare {
namespace {

using report::Code;
using report::Contestant;
using report::Report;
using report::Row;

constexpr int format_version = 1;

bool is_plain_number(std::string_view text) {
  double number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() && std::isfinite(number);
}

std::string field(std::string_view text) {
  const std::size_t first = text.find_first_not_of(' ');
  const bool is_formula = first != std::string_view::npos && !is_plain_number(text) &&
                          std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
  // A spreadsheet may split at a semicolon or a tab too.
  if (!is_formula && text.find_first_of("\",;\t\r\n") == std::string_view::npos &&
      text.find('\0') == std::string_view::npos)
    return std::string(text);
  std::string quoted = is_formula ? "\"'" : "\"";
  for (const char byte : text) {
    if (byte == '"') quoted += '"';
    quoted += byte == '\0' ? std::string("\uFFFD") : std::string(1, byte);
  }
  return quoted + '"';
}

/// Fields with their headings, so that the two cannot part.
class Record {
 public:
  void text(std::string_view heading, std::string_view text) {
    headings_.push_back(field(heading));
    fields_.push_back(field(text));
  }
  template <class Number>
  void number(std::string_view heading, const std::optional<Number>& value) {
    if (!value || !std::isfinite(static_cast<double>(*value))) return text(heading, "");
    std::array<char, 32> digits{};
    text(heading, {digits.data(), std::to_chars(digits.begin(), digits.end(), *value).ptr});
  }

  std::string header() const { return join(headings_, ",") + "\r\n"; }
  std::string line() const { return join(fields_, ",") + "\r\n"; }

 private:
  std::vector<std::string> headings_;
  std::vector<std::string> fields_;
};

template <class Owner, class Field>
std::optional<Field> member(const std::optional<Owner>& owner, Field Owner::* field) {
  return owner ? std::optional((*owner).*field) : std::nullopt;
}

/// Over the kernels of a row. Absent unless each of them has the figure.
template <class Figure, class Combine>
auto fold(const Contestant& contestant, Figure figure, Combine combine) {
  std::decay_t<std::invoke_result_t<Figure, const Code&>> all;
  for (const Code& code : contestant.code) {
    const auto one = std::invoke(figure, code);
    if (!one) return one;
    all = all ? combine(*all, *one) : *one;
  }
  return all;
}

void add_code(Record& record, const Contestant& contestant) {
  const auto instructions = [](report::Mix Code::* mix) {
    return [mix](const Code& code) {
      return (code.*mix).empty() ? std::nullopt : std::optional(report::total(code.*mix));
    };
  };
  record.number("registers", fold(contestant, &Code::registers, std::ranges::max));
  record.number("spill_store_bytes", fold(contestant, &Code::spill_store_bytes, std::plus()));
  record.number("spill_load_bytes", fold(contestant, &Code::spill_load_bytes, std::plus()));
  record.number("stack_bytes", fold(contestant, &Code::stack_bytes, std::ranges::max));
  record.number("shared_bytes", fold(contestant, &Code::shared_bytes, std::ranges::max));
  record.number("occupancy", fold(contestant, &Code::occupancy, std::ranges::min));
  record.number("ptx_instructions", fold(contestant, instructions(&Code::ptx_mix), std::plus()));
  record.number("sass_instructions", fold(contestant, instructions(&Code::sass_mix), std::plus()));
  record.number("compile_seconds",
                contestant.compile.empty() ? std::nullopt : std::optional(contestant.compile_seconds()));
  record.text("cubin_sha256", contestant.cubin_sha256);
}

void add_times(Record& record, const Row& row, const Contestant& contestant) {
  using measurements::Ratio;
  using measurements::Time;
  const std::optional<Time>& time = contestant.time;
  const bool has_interval = time && time->has_interval();
  record.number("median_us", member(time, &Time::median));
  record.number("median_low_us", has_interval ? std::optional(time->median_low) : std::nullopt);
  record.number("median_high_us", has_interval ? std::optional(time->median_high) : std::nullopt);
  record.number("q1_us", member(time, &Time::q1));
  record.number("q3_us", member(time, &Time::q3));
  record.number("samples", time ? std::optional(time->samples.size()) : std::nullopt);
  const std::optional<Ratio>& ratio = contestant.ratio;
  const std::optional<Ratio> interval = ratio && ratio->has_interval ? ratio : std::nullopt;
  record.number("ratio", member(ratio, &Ratio::value));
  record.number("ratio_low", member(interval, &Ratio::low));
  record.number("ratio_high", member(interval, &Ratio::high));
  record.text("speed", contestant.speed_name());
  record.text("fastest", !time ? "" : contestant.name == row.fastest ? "true" : "false");
}

/// Such as "llc: Debian LLVM version 22.1.8; ptxas: ...", for the stages that made its code.
std::string tools_of(const Report& report, const Contestant& contestant) {
  std::vector<std::string> tools;
  for (const report::CompileStep& step : contestant.compile) {
    const history::Stage* stage = report.find_stage(step.stage);
    if (stage == nullptr) continue;
    for (const history::Tool& tool : stage->tools) {
      const std::string text =
          concat(std::filesystem::path(tool.path).filename().string(), ": ", tool.version);
      if (!tool.version.empty() && std::ranges::find(tools, text) == tools.end()) tools.push_back(text);
    }
  }
  return join(tools, "; ");
}

Record result_record(const Report& report, const std::vector<std::string>& axes, const Row& row,
                     const Contestant& contestant) {
  Record record;
  record.text("row", row.name);
  record.text("contestant", contestant.name);
  for (const std::string& axis : axes) {
    const json::value* value = contestant.variant.if_contains(axis);
    if (value == nullptr) value = row.variant.if_contains(axis);
    record.text("axis_" + axis, value != nullptr ? report::axis_text(*value) : "");
  }
  record.text("kernels", join(row.kernels, " "));
  record.text("baseline", report.baseline);
  record.text("verdict", name_of(contestant.verdict));
  add_times(record, row, contestant);
  const report::Errors errors = report::largest_errors(contestant);
  record.number("max_error", errors.absolute);
  record.number("max_relative_error", errors.relative);
  record.number("max_ulp_error", errors.ulp);
  add_code(record, contestant);
  record.text("device_kind", row.device.kind);
  record.text("device", row.device.name);
  record.text("arch", row.device.arch);
  record.text("driver", row.device.driver);
  record.text("l2", row.method ? row.method->l2 : "");
  record.number("order_seed", member(row.method, &measurements::Method::seed));
  std::vector<std::string> seeds;
  for (const auto& [buffer, seed] : row.seeds) seeds.push_back(concat(buffer, "=", seed));
  record.text("seeds", join(seeds, " "));
  record.text("tools", tools_of(report, contestant));
  record.text("problems", join(contestant.problems, "\n"));
  record.text("engine", report.engine);
  record.text("format", "oxide-report-csv");
  record.number("version", std::optional(format_version));
  return record;
}

}  // namespace

std::string results_csv(const Report& report) {
  std::vector<std::string> axes = report.row_axes();
  for (const std::string& axis : report.contestant_axes) {
    if (std::ranges::find(axes, axis) == axes.end()) axes.push_back(axis);
  }
  std::string csv = result_record(report, axes, {}, {}).header();
  for (const Row& row : report.rows) {
    for (const Contestant& contestant : row.contestants)
      csv += result_record(report, axes, row, contestant).line();
    if (!row.contestants.empty()) continue;
    const Contestant nobody{{.verdict = measurements::Verdict::failed, .problems = {row.failure}}};
    csv += result_record(report, axes, row, nobody).line();
  }
  return csv;
}

std::string samples_csv(const Report& report) {
  const auto record_of = [](const std::string& row, const std::string& contestant, std::size_t round,
                            double time) {
    Record record;
    record.text("row", row);
    record.text("contestant", contestant);
    record.number("round", std::optional(round));
    record.number("time_us", std::optional(time));
    record.text("format", "oxide-samples-csv");
    record.number("version", std::optional(format_version));
    return record;
  };
  std::string csv = record_of({}, {}, 0, 0).header();
  for (const Row& row : report.rows) {
    for (const Contestant& contestant : row.contestants) {
      if (!contestant.time) continue;
      std::size_t round = 0;
      for (const double time : contestant.time->samples)
        csv += record_of(row.name, contestant.name, ++round, time).line();
    }
  }
  return csv;
}

}  // namespace oxide::compare
