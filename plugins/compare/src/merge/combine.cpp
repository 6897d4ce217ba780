#include "merge/combine.hpp"

#include <algorithm>
#include <oxide/support/text.hpp>
#include <set>

namespace oxide::compare {
namespace {

using report::Report;
using report::Row;

/// Null if `object` is not one, or lacks the key.
const json::value& field(const json::value& object, std::string_view key) {
  static const json::value none;
  const json::value* value = object.is_object() ? object.get_object().if_contains(key) : nullptr;
  return value != nullptr ? *value : none;
}

void require_one_sweep(const std::vector<ReportFile>& parts) {
  for (const ReportFile& part : parts) {
    if (field(part.report.sweep, "id") == field(parts.front().report.sweep, "id")) continue;
    throw Error(concat(parts.front().name, " and ", part.name, " are of different sweeps"),
                "run every shard with the same config, input files and --set; if the config has several "
                "`compare` stages, name the folders of one");
  }
}

/// No two measurements have the same samples, so this tells a copy from a second run.
json::value measured(const Row& row) {
  json::array contestants;
  for (const report::Contestant& contestant : row.contestants)
    contestants.emplace_back(measurements::to_json(contestant));
  return json::array{row.failure, measurements::to_json(row.device), contestants};
}

std::set<std::string> hashes(const history::Stage& stage) {
  std::set<std::string> all{stage.plugin_sha256};
  for (const history::Tool& tool : stage.tools) all.insert(tool.sha256);
  for (const history::Output& output : stage.outputs) {
    if (output.kind != "overhead") all.insert(output.sha256);  // A time differs from run to run.
  }
  return all;
}

class Combiner {
 public:
  explicit Combiner(const std::vector<ReportFile>& parts) : parts_(parts) {}

  Combined combine() {
    for (const ReportFile& part : parts_) {
      for (const Row& row : part.report.rows) offer(part, row);
    }
    start_report();
    if (report_.sweep.is_null()) {
      if (parts_.size() > 1)
        warn(
            "these reports do not say which sweep they are of, so nothing checks that they belong together, "
            "or that none is missing");
      for (const Offer& offer : offers_) take(offer);
    } else {
      follow_sweep();
    }
    report::rank(report_);
    check_whole();
    result_.report = std::move(report_);
    return std::move(result_);
  }

 private:
  struct Offer {
    const ReportFile* part;
    const Row* row;
  };

  void warn(std::string text) { result_.warnings.push_back(std::move(text)); }

  Offer* find_offer(std::string_view name) {
    const auto found = std::ranges::find_if(offers_, [&](const Offer& it) { return it.row->name == name; });
    return found != offers_.end() ? &*found : nullptr;
  }

  void offer(const ReportFile& part, const Row& row) {
    const json::value& missing = field(part.report.sweep, "missing");
    if (missing.is_array() && std::ranges::count(missing.get_array(), json::value(row.name)) > 0) return;
    Offer* earlier = find_offer(row.name);
    if (earlier == nullptr) return offers_.push_back({&part, &row});

    const std::string twice =
        concat("row `", row.name, "` is in both ", earlier->part->name, " and ", part.name);
    if (measured(row) == measured(*earlier->row)) {
      if (copies_.insert(&part).second) warn(twice + "; rows that are the same count once");
      return;
    }
    if (row.failure.empty() && earlier->row->failure.empty())
      throw Error(twice + ", with different measurements", "leave out one of the two");
    if (row.failure.empty()) *earlier = {&part, &row};
    warn(concat(twice, ", and one has no measurements; it is taken from ", earlier->part->name));
  }

  void start_report() {
    const Report& first = parts_.front().report;
    report_.engine = first.engine;
    report_.config = first.config;
    report_.contestant_axes = first.contestant_axes;
    report_.threshold = first.threshold;
    for (const ReportFile& part : parts_) {
      report_.created = std::max(report_.created, part.report.created);
      if (field(report_.sweep, "shards").is_null()) report_.sweep = part.report.sweep;
    }
  }

  void follow_sweep() {
    const json::value& shards = field(report_.sweep, "shards");
    std::set<std::size_t> missing_shards;
    for (const json::value& entry : report_.sweep.at("rows").as_array()) {
      const std::string name(entry.at("name").as_string());
      if (const Offer* offer = find_offer(name)) {
        take(*offer);
        continue;
      }
      result_.missing_rows.push_back(name);
      if (!shards.is_null()) missing_shards.insert(entry.at("shard").to_number<std::size_t>());
      report_.rows.push_back({.name = name,
                              .variant = entry.at("variant").as_object(),
                              .failure = shards.is_null() ? "no report has it"
                                                          : concat("the report of shard ", entry.at("shard"),
                                                                   "/", shards, " is missing")});
    }
    for (const std::size_t shard : missing_shards)
      result_.missing_shards.push_back(concat(shard, "/", shards));
    if (report_.rows.size() - result_.missing_rows.size() != offers_.size())
      throw Error("a report has a row that its sweep does not list", "leave out reports that were edited");
    json::object& sweep = report_.sweep.as_object();
    sweep["shard"] = nullptr;
    sweep["missing"] = json::value_from(result_.missing_rows);
  }

  void take(const Offer& offer) {
    const Report& from = offer.part->report;
    Row& row = report_.rows.emplace_back(*offer.row);
    // Unless the config names one, a shard's baseline is the first contestant that it saw.
    if (report_.baseline.empty()) report_.baseline = from.baseline;
    for (report::Contestant& contestant : row.contestants) {
      for (report::Code& code : contestant.code) {
        if (from.baseline != report_.baseline) code.ptx_diff = code.sass_diff = "";
        for (report::TextKey* key : {&code.source, &code.ptx, &code.sass, &code.ptx_diff, &code.sass_diff})
          *key = report_.add_text(std::string(from.text(*key)));
      }
    }
    const auto [known, is_new] = histories_.try_emplace(offer.part);
    if (is_new) known->second.stages = from.stages;
    for (const history::Stage* stage : known->second.lineage(row.stage)) take(*offer.part, *stage);
  }

  void take(const ReportFile& part, const history::Stage& stage) {
    const auto [origin, is_new] = origins_.try_emplace(stage.id, &part, &stage);
    if (is_new) return report_.stages.push_back(stage);
    const auto [first_part, first] = origin->second;
    if (hashes(*first) == hashes(stage) || !builds_.insert(&part).second) return;
    warn(concat("stage `", stage.id, "` has other tools or outputs in ", part.name, " than in ",
                first_part->name,
                ", so these rows may not measure the same code; the merged report lists the latter's"));
  }

  void check_whole() {
    std::vector<std::string> devices;
    for (const Row& row : report_.rows) {
      const std::string device = row.device.describe();
      if (row.device.kind != "none" && std::ranges::count(devices, device) == 0) devices.push_back(device);
    }
    if (devices.size() > 1) warn("the rows ran on different devices: " + join(devices, "; "));
    const std::vector<std::string> names = report_.contestants();
    if (!names.empty() && std::ranges::count(names, report_.baseline) == 0)
      warn(concat("no row has the baseline `", report_.baseline, "`; the contestants are ",
                  join(names, ", ")));
  }

  const std::vector<ReportFile>& parts_;
  std::vector<Offer> offers_;  ///< One for each row, in order of appearance.
  std::map<const ReportFile*, history::History> histories_;
  std::map<std::string, std::pair<const ReportFile*, const history::Stage*>> origins_;  ///< Of each stage.
  std::set<const ReportFile*> copies_;  ///< Already said to repeat rows.
  std::set<const ReportFile*> builds_;  ///< Already said to be built differently.
  Report report_;
  Combined result_;
};

}  // namespace

bool is_merged(const Report& report) {
  return !field(report.sweep, "missing").is_null();
}

Combined combine(const std::vector<ReportFile>& parts) {
  require_one_sweep(parts);
  try {
    return Combiner(parts).combine();
  } catch (const Error&) {
    throw;
  } catch (const std::exception& error) {
    throw Error(concat("the `sweep` record of these reports is damaged: ", error.what()));
  }
}

}  // namespace oxide::compare
