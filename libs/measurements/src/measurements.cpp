#include "oxide/measurements.hpp"

#include <algorithm>
#include <array>
#include <charconv>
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

template <class Number>
json::value or_null(const std::optional<Number>& number) {
  return number ? json::value(*number) : json::value();
}

json::value encode(const Check& check) {
  json::object object{{"buffer", check.buffer},
                      {"elements", check.elements},
                      {"mismatches", check.mismatches},
                      {"max_error", check.max_error},
                      {"max_relative_error", or_null(check.max_relative_error)},
                      {"max_ulp_error", or_null(check.max_ulp_error)}};
  if (!check.contestant.empty()) object["contestant"] = check.contestant;
  return object;
}

std::string text(const json::value& object, std::string_view key) {
  return std::string(object.at(key).as_string());
}

/// Null if it is absent, as it is in files older than the field.
const json::value* find(const json::value& object, std::string_view key) {
  const json::value* value = object.as_object().if_contains(key);
  return value != nullptr && !value->is_null() ? value : nullptr;
}

std::string text_or_empty(const json::value& object, std::string_view key) {
  return find(object, key) != nullptr ? text(object, key) : "";
}

template <class Number>
std::optional<Number> number_if_any(const json::value& object, std::string_view key) {
  const json::value* value = find(object, key);
  return value != nullptr ? std::optional(value->to_number<Number>()) : std::nullopt;
}

std::uint64_t decode_seed(const json::value& value) {
  const std::string_view digits = value.as_string();
  std::uint64_t seed = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), seed);
  if (error != std::errc() || end != digits.end()) throw std::invalid_argument(concat("bad seed ", digits));
  return seed;
}

Check decode_check(const json::value& value) {
  return {text(value, "buffer"),
          text_or_empty(value, "contestant"),
          value.at("elements").to_number<std::uint64_t>(),
          value.at("mismatches").to_number<std::uint64_t>(),
          value.at("max_error").to_number<double>(),
          number_if_any<double>(value, "max_relative_error"),
          number_if_any<double>(value, "max_ulp_error")};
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

json::object to_json(const Kernel& kernel) {
  return {{"name", kernel.name},
          {"grid", json::value_from(kernel.grid)},
          {"block", json::value_from(kernel.block)},
          {"dynamic_shared_bytes", kernel.dynamic_shared_bytes},
          {"registers", or_null(kernel.registers)},
          {"local_bytes", or_null(kernel.local_bytes)},
          {"shared_bytes", or_null(kernel.shared_bytes)},
          {"blocks_per_multiprocessor", or_null(kernel.blocks_per_multiprocessor)},
          {"occupancy", or_null(kernel.occupancy)}};
}

json::object to_json(const Contestant& contestant) {
  json::array checks;
  for (const Check& check : contestant.checks) checks.push_back(encode(check));
  json::array kernels;
  for (const Kernel& kernel : contestant.kernels) kernels.emplace_back(to_json(kernel));
  return {{"name", contestant.name},
          {"variant", contestant.variant},
          {"stage", contestant.stage},
          {"cubin_sha256",
           contestant.cubin_sha256.empty() ? json::value() : json::value(contestant.cubin_sha256)},
          {"kernels", kernels},
          {"verdict", name_of(contestant.verdict)},
          {"problems", json::value_from(contestant.problems)},
          {"checks", checks},
          {"time", contestant.time ? encode(*contestant.time) : json::value()}};
}

json::object to_json(const Method& method) {
  return {{"l2", method.l2},
          {"seed", std::to_string(method.seed)},
          {"warmup", method.warmup},
          {"rounds", method.rounds},
          {"stopped", method.stopped},
          {"precision", method.precision},
          {"max_seconds", method.max_seconds},
          {"seconds", method.seconds}};
}

json::object to_json(const Seeds& seeds) {
  json::object object;
  for (const auto& [buffer, seed] : seeds) object[buffer] = std::to_string(seed);
  return object;
}

Device device_from_json(const json::value& value) {
  return {text(value, "kind"), text(value, "name"), text(value, "arch"), text(value, "driver")};
}

Kernel kernel_from_json(const json::value& value) {
  return {text(value, "name"),
          json::value_to<std::array<std::uint32_t, 3>>(value.at("grid")),
          json::value_to<std::array<std::uint32_t, 3>>(value.at("block")),
          value.at("dynamic_shared_bytes").to_number<std::uint32_t>(),
          number_if_any<std::uint32_t>(value, "registers"),
          number_if_any<std::uint32_t>(value, "local_bytes"),
          number_if_any<std::uint32_t>(value, "shared_bytes"),
          number_if_any<std::uint32_t>(value, "blocks_per_multiprocessor"),
          number_if_any<double>(value, "occupancy")};
}

Contestant contestant_from_json(const json::value& value) {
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
  if (const json::value* variant = find(value, "variant")) contestant.variant = variant->as_object();
  contestant.stage = text_or_empty(value, "stage");
  contestant.cubin_sha256 = text_or_empty(value, "cubin_sha256");
  if (const json::value* kernels = find(value, "kernels")) {
    for (const json::value& kernel : kernels->as_array())
      contestant.kernels.push_back(kernel_from_json(kernel));
  }
  return contestant;
}

Method method_from_json(const json::value& value) {
  return {text(value, "l2"),
          decode_seed(value.at("seed")),
          value.at("warmup").to_number<std::uint32_t>(),
          value.at("rounds").to_number<std::uint32_t>(),
          text(value, "stopped"),
          value.at("precision").to_number<double>(),
          value.at("max_seconds").to_number<double>(),
          value.at("seconds").to_number<double>()};
}

Seeds seeds_from_json(const json::value& value) {
  Seeds seeds;
  for (const auto& item : value.as_object()) seeds[item.key()] = decode_seed(item.value());
  return seeds;
}

json::object to_json(const Measurements& measurements) {
  json::array contestants;
  for (const Contestant& contestant : measurements.contestants) contestants.emplace_back(to_json(contestant));
  return {{"kernels", json::value_from(measurements.kernels)},
          {"device", to_json(measurements.device)},
          {"method", measurements.method ? json::value(to_json(*measurements.method)) : json::value()},
          {"seeds", to_json(measurements.seeds)},
          {"reference", measurements.reference.empty() ? json::value() : json::value(measurements.reference)},
          {"contestants", contestants}};
}

Measurements from_json(const json::value& value) {
  Measurements all{json::value_to<std::vector<std::string>>(value.at("kernels")),
                   device_from_json(value.at("device"))};
  for (const json::value& item : value.at("contestants").as_array())
    all.contestants.push_back(contestant_from_json(item));
  if (const json::value* method = find(value, "method")) all.method = method_from_json(*method);
  if (const json::value* seeds = find(value, "seeds")) all.seeds = seeds_from_json(*seeds);
  all.reference = text_or_empty(value, "reference");
  return all;
}

Measurements read(const std::filesystem::path& path) {
  const json::value root = read_versioned_json(path, format_name, format_version);
  try {
    return from_json(root);
  } catch (const std::exception& error) {
    throw Error(concat("the measurements in ", path.string(), " are damaged: ", error.what()));
  }
}

void write(const std::filesystem::path& path, const Measurements& measurements) {
  json::object root{{"format", format_name}, {"version", format_version}};
  for (const auto& field : to_json(measurements)) root.insert(field);
  write_file(path, pretty_json(root));
}

}  // namespace oxide::measurements
