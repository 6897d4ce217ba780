#include "oxide/measurements.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iomanip>
#include <oxide/plugin.hpp>

#include "oxide/support/files.hpp"
#include "oxide/support/text.hpp"

namespace oxide::measurements {
namespace {

constexpr std::string_view format_name = "oxide-measurements";
constexpr int format_version = 1;

// In the order of Verdict.
constexpr std::array<std::string_view, 7> verdict_names{"ok",      "agrees", "unchecked",   "wrong",
                                                        "differs", "failed", "not-launched"};

double quantile(const std::vector<double>& sorted, double fraction) {
  const double position = fraction * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(position);
  return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                   position - std::floor(position));
}

json::value encode(const Time& time) {
  return {{"median_us", time.median},
          {"median_low_us", time.median_low},
          {"median_high_us", time.median_high},
          {"q1_us", time.q1},
          {"q3_us", time.q3},
          {"samples_us", json::value_from(time.samples)}};
}

json::value encode(const Check& check) {
  json::object object{{"buffer", check.buffer},
                      {"elements", check.elements},
                      {"mismatches", check.mismatches},
                      {"max_error", check.max_error}};
  if (!check.contestant.empty()) object["contestant"] = check.contestant;
  return object;
}

std::string text(const json::value& object, std::string_view key) {
  return std::string(object.at(key).as_string());
}

Check decode_check(const json::value& value) {
  return {text(value, "buffer"), value.as_object().contains("contestant") ? text(value, "contestant") : "",
          value.at("elements").to_number<std::uint64_t>(), value.at("mismatches").to_number<std::uint64_t>(),
          value.at("max_error").to_number<double>()};
}

Contestant decode_contestant(const json::value& value) {
  const auto* verdict = std::ranges::find(verdict_names, text(value, "verdict"));
  if (verdict == verdict_names.end())
    throw std::invalid_argument("unknown verdict " + text(value, "verdict"));
  Contestant contestant{text(value, "name"), static_cast<Verdict>(verdict - verdict_names.begin()),
                        json::value_to<std::vector<std::string>>(value.at("problems"))};
  for (const json::value& check : value.at("checks").as_array())
    contestant.checks.push_back(decode_check(check));
  if (const json::value& time = value.at("time"); !time.is_null()) {
    auto samples = json::value_to<std::vector<double>>(time.at("samples_us"));
    if (!samples.empty()) contestant.time.emplace(std::move(samples));
  }
  return contestant;
}

}  // namespace

std::string_view name_of(Verdict verdict) {
  return verdict_names.at(static_cast<std::size_t>(verdict));
}

bool passed(Verdict verdict) {
  return verdict == Verdict::ok || verdict == Verdict::agrees || verdict == Verdict::unchecked;
}

std::string Device::describe() const {
  if (kind == "none") return "no device";
  if (kind != "gpu") return concat("the CPU (", name, ", ", arch, ")");
  return concat(name, " (", arch, "), driver ", driver);
}

Time::Time(std::vector<double> measured) : samples(measured) {
  std::ranges::sort(measured);
  median = quantile(measured, 0.5);
  q1 = quantile(measured, 0.25);
  q3 = quantile(measured, 0.75);
  // How many samples lie below the true median is binomial, whatever their distribution.
  const auto count = static_cast<double>(measured.size());
  const auto outside = static_cast<std::size_t>(std::max(0.0, (count - 1) / 2 - 0.98 * std::sqrt(count)));
  median_low = measured[outside];
  median_high = measured[measured.size() - 1 - outside];
}

std::string Time::describe() const {
  const bool long_run = median >= 10'000;
  return concat(std::fixed, std::setprecision(2), long_run ? median / 1000 : median,
                long_run ? " ms" : " us");
}

json::object to_json(const Device& device) {
  return {{"kind", device.kind}, {"name", device.name}, {"arch", device.arch}, {"driver", device.driver}};
}

json::object to_json(const Contestant& contestant) {
  json::array checks;
  for (const Check& check : contestant.checks) checks.push_back(encode(check));
  return {{"name", contestant.name},
          {"verdict", name_of(contestant.verdict)},
          {"problems", json::value_from(contestant.problems)},
          {"checks", checks},
          {"time", contestant.time ? encode(*contestant.time) : json::value()}};
}

Measurements read(const std::filesystem::path& path) {
  const json::value root = read_versioned_json(path, format_name, format_version);
  try {
    const json::value& device = root.at("device");
    Measurements all{
        json::value_to<std::vector<std::string>>(root.at("kernels")),
        {text(device, "kind"), text(device, "name"), text(device, "arch"), text(device, "driver")}};
    for (const json::value& item : root.at("contestants").as_array())
      all.contestants.push_back(decode_contestant(item));
    return all;
  } catch (const std::exception& error) {
    throw Error(concat("the measurements in ", path.string(), " are damaged: ", error.what()));
  }
}

void write(const std::filesystem::path& path, const Measurements& measurements) {
  json::array contestants;
  for (const Contestant& contestant : measurements.contestants) contestants.emplace_back(to_json(contestant));
  write_file(path, pretty_json({{"format", format_name},
                                {"version", format_version},
                                {"kernels", json::value_from(measurements.kernels)},
                                {"device", to_json(measurements.device)},
                                {"contestants", contestants}}));
}

}  // namespace oxide::measurements
