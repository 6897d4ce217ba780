#include <oxide/plugin.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/text.hpp>

#include "oxide/report.hpp"

namespace oxide::report {
namespace {

using measurements::Speed;

constexpr std::string_view format_name = "oxide-report";
constexpr int format_version = 1;

template <class Number>
json::value or_null(const std::optional<Number>& number) {
  return number ? json::value(*number) : json::value();
}

json::value or_null(std::string_view text) {
  return text.empty() ? json::value() : json::value(text);
}

template <class Map>
json::object encode_map(const Map& map) {
  json::object object;
  for (const auto& [key, value] : map) object[key] = value;
  return object;
}

json::value encode(const Code& code) {
  return {{"kernel", code.kernel},
          {"registers", or_null(code.registers)},
          {"spill_store_bytes", or_null(code.spill_store_bytes)},
          {"spill_load_bytes", or_null(code.spill_load_bytes)},
          {"stack_bytes", or_null(code.stack_bytes)},
          {"shared_bytes", or_null(code.shared_bytes)},
          {"occupancy", or_null(code.occupancy)},
          {"ptx_mix", encode_map(code.ptx_mix)},
          {"sass_mix", encode_map(code.sass_mix)},
          {"ptx_classes", encode_map(code.ptx_classes)},
          {"sass_classes", encode_map(code.sass_classes)},
          {"source_file", or_null(code.source_file)},
          {"source_line", code.source_line != 0 ? json::value(code.source_line) : json::value()},
          {"source", or_null(code.source)},
          {"ptx", or_null(code.ptx)},
          {"sass", or_null(code.sass)},
          {"ptx_diff", or_null(code.ptx_diff)},
          {"sass_diff", or_null(code.sass_diff)}};
}

json::value encode(const Contestant& contestant) {
  json::object object = measurements::to_json(contestant);
  const std::optional<measurements::Ratio>& ratio = contestant.ratio;
  object["ratio"] = ratio ? json::value(ratio->value) : json::value();
  object["ratio_low"] = ratio && ratio->has_interval ? json::value(ratio->low) : json::value();
  object["ratio_high"] = ratio && ratio->has_interval ? json::value(ratio->high) : json::value();
  object["speed"] = or_null(contestant.speed_name());
  json::array& compile = object["compile"].emplace_array();
  for (const CompileStep& step : contestant.compile)
    compile.push_back({{"stage", step.stage}, {"seconds", step.seconds}, {"reused", step.reused}});
  json::array& code = object["code"].emplace_array();
  for (const Code& kernel : contestant.code) code.push_back(encode(kernel));
  return object;
}

json::value encode(const Row& row) {
  json::array contestants;
  for (const Contestant& contestant : row.contestants) contestants.push_back(encode(contestant));
  return {{"name", row.name},
          {"variant", row.variant},
          {"stage", row.stage},
          {"failure", or_null(row.failure)},
          {"kernels", json::value_from(row.kernels)},
          {"device", measurements::to_json(row.device)},
          {"method", row.method ? json::value(measurements::to_json(*row.method)) : json::value()},
          {"seeds", measurements::to_json(row.seeds)},
          {"reference", or_null(row.reference)},
          {"fastest", or_null(row.fastest)},
          {"contestants", std::move(contestants)}};
}

json::value encode(const Summary& summary) {
  return {{"contestant", summary.contestant},
          {"rows", summary.rows},
          {"geometric_mean", or_null(summary.geometric_mean)},
          {"faster", summary.faster},
          {"slower", summary.slower},
          {"same", summary.same},
          {"unclear", summary.unclear},
          {"max_error", or_null(summary.errors.absolute)},
          {"max_relative_error", or_null(summary.errors.relative)},
          {"max_ulp_error", or_null(summary.errors.ulp)}};
}

/// Null if it is null or absent, as it is in reports older than the field.
const json::value* find(const json::value& object, std::string_view key) {
  const json::value* value = object.as_object().if_contains(key);
  return value != nullptr && !value->is_null() ? value : nullptr;
}

template <class Type>
std::optional<Type> if_any(const json::value& object, std::string_view key) {
  const json::value* value = find(object, key);
  return value != nullptr ? std::optional(json::value_to<Type>(*value)) : std::nullopt;
}

std::string text(const json::value& object, std::string_view key) {
  return if_any<std::string>(object, key).value_or("");
}

const json::array& list(const json::value& object, std::string_view key) {
  static const json::array none;
  const json::value* value = find(object, key);
  return value != nullptr ? value->as_array() : none;
}

template <class Map>
Map decode_map(const json::value& object, std::string_view key) {
  Map map;
  if (const json::value* value = find(object, key)) {
    for (const auto& item : value->as_object())
      map[item.key()] = json::value_to<typename Map::mapped_type>(item.value());
  }
  return map;
}

Code decode_code(const json::value& value) {
  return {text(value, "kernel"),
          if_any<std::uint64_t>(value, "registers"),
          if_any<std::uint64_t>(value, "spill_store_bytes"),
          if_any<std::uint64_t>(value, "spill_load_bytes"),
          if_any<std::uint64_t>(value, "stack_bytes"),
          if_any<std::uint64_t>(value, "shared_bytes"),
          if_any<double>(value, "occupancy"),
          decode_map<Mix>(value, "ptx_mix"),
          decode_map<Mix>(value, "sass_mix"),
          decode_map<Mix>(value, "ptx_classes"),
          decode_map<Mix>(value, "sass_classes"),
          text(value, "source_file"),
          if_any<std::uint64_t>(value, "source_line").value_or(0),
          text(value, "source"),
          text(value, "ptx"),
          text(value, "sass"),
          text(value, "ptx_diff"),
          text(value, "sass_diff")};
}

Contestant decode_contestant(const json::value& value, const std::string& baseline) {
  Contestant contestant{measurements::contestant_from_json(value)};
  if (const std::optional<double> ratio = if_any<double>(value, "ratio")) {
    const std::optional<double> low = if_any<double>(value, "ratio_low");
    const std::optional<double> high = if_any<double>(value, "ratio_high");
    contestant.ratio = {*ratio, low.value_or(*ratio), high.value_or(*ratio), low && high};
    // The ratios of an older report have no interval, so they prove nothing.
    if (contestant.name != baseline) contestant.speed = Speed::unclear;
    for (const Speed speed : {Speed::faster, Speed::slower, Speed::same}) {
      if (text(value, "speed") == name_of(speed)) contestant.speed = speed;
    }
  }
  for (const json::value& step : list(value, "compile")) {
    contestant.compile.push_back({text(step, "stage"), step.at("seconds").to_number<double>(),
                                  if_any<bool>(step, "reused").value_or(false)});
  }
  for (const json::value& code : list(value, "code")) contestant.code.push_back(decode_code(code));
  return contestant;
}

Row decode_row(const json::value& value, const std::string& baseline) {
  Row row{.name = json::value_to<std::string>(value.at("name")),
          .stage = text(value, "stage"),
          .failure = text(value, "failure"),
          .device = measurements::device_from_json(value.at("device")),
          .reference = text(value, "reference"),
          .fastest = text(value, "fastest")};
  for (const json::value& kernel : list(value, "kernels")) row.kernels.emplace_back(kernel.as_string());
  if (const json::value* variant = find(value, "variant")) row.variant = variant->as_object();
  if (const json::value* method = find(value, "method")) row.method = measurements::method_from_json(*method);
  if (const json::value* seeds = find(value, "seeds")) row.seeds = measurements::seeds_from_json(*seeds);
  for (const json::value& contestant : value.at("contestants").as_array())
    row.contestants.push_back(decode_contestant(contestant, baseline));
  return row;
}

}  // namespace

json::object to_json(const Report& report) {
  json::array summaries;
  for (const Summary& summary : summarize(report)) summaries.push_back(encode(summary));
  json::array rows;
  for (const Row& row : report.rows) rows.push_back(encode(row));
  json::array stages;
  for (history::Stage stage : report.stages) {
    for (history::Output& output : stage.outputs) output.path.clear();
    stages.emplace_back(history::to_json(stage));
  }
  return {{"format", format_name},
          {"version", format_version},
          {"engine", report.engine},
          {"created", report.created},
          {"baseline", report.baseline},
          {"contestant_axes", json::value_from(report.contestant_axes)},
          {"threshold", report.threshold},
          {"summary", std::move(summaries)},
          {"rows", std::move(rows)},
          {"config", report.config},
          {"sweep", report.sweep},
          {"stages", std::move(stages)},
          {"texts", encode_map(report.texts)}};
}

Report from_json(const json::value& root) {
  Report report{.engine = text(root, "engine"),
                .created = text(root, "created"),
                .baseline = text(root, "baseline"),
                .threshold = if_any<double>(root, "threshold").value_or(measurements::speed_threshold),
                .texts = decode_map<decltype(Report::texts)>(root, "texts")};
  if (const json::value* config = find(root, "config")) report.config = *config;
  if (const json::value* sweep = find(root, "sweep")) report.sweep = *sweep;
  for (const json::value& axis : list(root, "contestant_axes"))
    report.contestant_axes.emplace_back(axis.as_string());
  for (const json::value& stage : list(root, "stages"))
    report.stages.push_back(history::stage_from_json(stage));
  for (const json::value& row : root.at("rows").as_array())
    report.rows.push_back(decode_row(row, report.baseline));
  return report;
}

Report read(const std::filesystem::path& path) {
  const json::value root = read_versioned_json(path, format_name, format_version);
  try {
    return from_json(root);
  } catch (const std::exception& error) {
    throw Error(concat("the report in ", path.string(), " is damaged: ", error.what()));
  }
}

void write(const std::filesystem::path& path, const Report& report) {
  write_file(path, pretty_json(to_json(report)));
}

}  // namespace oxide::report
