#include "oxide/report.hpp"

#include <algorithm>
#include <oxide/support/digest.hpp>

namespace oxide::report {
namespace {

constexpr std::size_t key_digits = 16;

void add_once(std::vector<std::string>& names, std::string_view name) {
  if (std::ranges::find(names, name) == names.end()) names.emplace_back(name);
}

}  // namespace

std::string_view Contestant::speed_name() const {
  if (speed) return name_of(*speed);
  return ratio ? "baseline" : "";
}

double Contestant::compile_seconds() const {
  double seconds = 0;
  for (const CompileStep& step : compile) seconds += step.seconds;
  return seconds;
}

const Contestant* Row::find(std::string_view contestant) const {
  const auto found = std::ranges::find(contestants, contestant, &Contestant::name);
  return found != contestants.end() ? &*found : nullptr;
}

std::size_t Row::timed() const {
  return std::ranges::count_if(contestants, [](const Contestant& it) { return it.time.has_value(); });
}

std::vector<std::string> Report::contestants() const {
  std::vector<std::string> names;
  for (const Row& row : rows) {
    for (const Contestant& contestant : row.contestants) add_once(names, contestant.name);
  }
  return names;
}

std::vector<std::string> Report::row_axes() const {
  std::vector<std::string> names;
  for (const Row& row : rows) {
    for (const auto& axis : row.variant) add_once(names, axis.key());
  }
  return names;
}

const history::Stage* Report::find_stage(std::string_view id) const {
  const auto found = std::ranges::find(stages, id, &history::Stage::id);
  return found != stages.end() ? &*found : nullptr;
}

TextKey Report::add_text(std::string text) {
  if (text.empty()) return {};
  TextKey key = sha256(text).substr(0, key_digits);
  texts[key] = std::move(text);
  return key;
}

std::string_view Report::text(const TextKey& key) const {
  const auto found = texts.find(key);
  return found != texts.end() ? found->second : std::string_view();
}

std::string axis_text(const json::value& value) {
  return value.is_string() ? std::string(value.get_string()) : json::serialize(value);
}

std::uint64_t total(const Mix& mix) {
  std::uint64_t sum = 0;
  for (const auto& [instruction, count] : mix) sum += count;
  return sum;
}

}  // namespace oxide::report
