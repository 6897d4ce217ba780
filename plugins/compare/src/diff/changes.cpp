#include "diff/changes.hpp"

#include <algorithm>
#include <oxide/support/text.hpp>

namespace oxide::compare {
namespace {

using report::Code;
using report::Contestant;
using report::Report;
using report::Row;

const Row* find_row(const Report& report, const std::string& name) {
  const auto found = std::ranges::find(report.rows, name, &Row::name);
  return found != report.rows.end() ? &*found : nullptr;
}

void add_once(std::vector<std::string>& texts, const std::string& text) {
  if (std::ranges::count(texts, text) == 0) texts.push_back(text);
}

/// One contestant in one report, which may lack it or its row.
struct Side {
  Side(const Row* in, const std::string& name)
      : row(in), contestant(in != nullptr ? in->find(name) : nullptr) {}

  std::string verdict() const {
    if (contestant != nullptr) return std::string(name_of(contestant->verdict));
    return row != nullptr && !row->failure.empty() ? "failed" : "";
  }
  bool exists() const { return !verdict().empty(); }
  bool passed() const { return contestant != nullptr && measurements::passed(contestant->verdict); }
  std::optional<measurements::Time> time() const {
    return passed() && row->device.kind == "gpu" ? contestant->time : std::nullopt;
  }

  const Row* row;
  const Contestant* contestant;
};

std::vector<CodeChange> compare_code(const Contestant& before, const Contestant& after) {
  using Figure = std::pair<const char*, std::optional<std::uint64_t> Code::*>;
  std::vector<CodeChange> changes;
  for (const Code& old : before.code) {
    const auto now = std::ranges::find(after.code, old.kernel, &Code::kernel);
    if (now == after.code.end()) continue;
    for (const auto& [name, figure] :
         {Figure{"registers", &Code::registers}, Figure{"spill_store_bytes", &Code::spill_store_bytes},
          Figure{"spill_load_bytes", &Code::spill_load_bytes}, Figure{"stack_bytes", &Code::stack_bytes},
          Figure{"shared_bytes", &Code::shared_bytes}}) {
      const std::optional<std::uint64_t> from = old.*figure;
      const std::optional<std::uint64_t> to = (*now).*figure;
      if (from && to && from != to) changes.push_back({old.kernel, name, *from, *to});
    }
  }
  return changes;
}

Regression judge(const Side& before, const Side& after, const Change& change, std::optional<double> limit) {
  if (!after.exists()) return Regression::vanished;
  if (!after.passed()) return before.passed() || !before.exists() ? Regression::broken : Regression::none;
  if (change.before && !change.after) return Regression::untimed;
  return limit && change.ratio && change.ratio->low > 1 + *limit ? Regression::slower : Regression::none;
}

class Differ {
 public:
  Differ(const Report& before, const Report& after, std::optional<double> limit)
      : before_(before), after_(after), changes_{.limit = limit} {}

  Changes find() {
    for (const Row& row : before_.rows) compare_rows(row.name, &row, find_row(after_, row.name));
    for (const Row& row : after_.rows) {
      if (find_row(before_, row.name) == nullptr) compare_rows(row.name, nullptr, &row);
    }
    constexpr std::size_t most_named = 3;
    for (auto& [text, rows] : doubts_) {
      const std::size_t count = rows.size();
      rows.resize(std::min(count, most_named));
      changes_.warnings.push_back(
          concat(text, ", in ", join(rows, "; "),
                 count > most_named ? concat(" and ", count - most_named, " more") : ""));
    }
    return std::move(changes_);
  }

 private:
  void compare_rows(const std::string& name, const Row* before, const Row* after) {
    std::vector<std::string> contestants;
    for (const Row* row : {before, after}) {
      if (row == nullptr) continue;
      for (const Contestant& contestant : row->contestants) add_once(contestants, contestant.name);
    }
    if (contestants.empty()) contestants.emplace_back();
    for (const std::string& contestant : contestants)
      compare_sides(name, contestant, Side(before, contestant), Side(after, contestant));
    if (before != nullptr && after != nullptr && before->failure.empty() && after->failure.empty())
      compare_conditions(*before, *after);
  }

  void compare_sides(const std::string& row, const std::string& name, const Side& before, const Side& after) {
    Change change{row, name, before.verdict(), after.verdict(), before.time(), after.time()};
    if (change.before && change.after)
      change.ratio = measurements::unpaired_ratio(change.after->samples, change.before->samples);
    if (before.contestant != nullptr && after.contestant != nullptr)
      change.code = compare_code(*before.contestant, *after.contestant);
    change.regression = judge(before, after, change, changes_.limit);

    if (change.ratio && !change.ratio->has_interval) {
      doubt("there are too few samples to tell a change from noise", row);
    } else if (change.ratio && changes_.limit && change.regression == Regression::none &&
               change.ratio->high > 1 + *changes_.limit) {
      doubt("the noise could hide a slowdown over the limit", row);
    }
    if (!change.ratio && change.regression == Regression::none && before.exists())
      doubt("some times are lacking, and were not compared", row);
    changes_.all.push_back(std::move(change));
  }

  void compare_conditions(const Row& before, const Row& after) {
    const auto differ = [&](const char* what, const std::string& from, const std::string& to) {
      if (from != to) doubt(concat("the ", what, " changed from ", from, " to ", to), before.name);
    };
    if (before.device.kind != "none" && after.device.kind != "none")
      differ("device", before.device.describe(), after.device.describe());
    differ("kernel", join(before.kernels, ", "), join(after.kernels, ", "));
    if (before.method && after.method) {
      differ("L2 cache", before.method->l2, after.method->l2);
    } else if (before.timed() > 0 && after.timed() > 0 && (before.method || after.method)) {
      doubt("only one report says how it was timed, so the methods may differ", before.name);
    }
    const history::Stage* old = before_.find_stage(before.stage);
    const history::Stage* now = after_.find_stage(after.stage);
    if (old == nullptr || now == nullptr) return;
    for (const auto& [one, other] : {std::pair(old, now), std::pair(now, old)}) {
      for (const auto& option : one->options) {
        const json::value* theirs = other->options.if_contains(option.key());
        if (theirs == nullptr || *theirs != option.value())
          doubt(concat("the launch's option `", option.key(), "` changed"), before.name);
      }
    }
  }

  void doubt(const std::string& text, const std::string& row) { add_once(doubts_[text], row); }

  const Report& before_;
  const Report& after_;
  Changes changes_;
  std::map<std::string, std::vector<std::string>> doubts_;  ///< From a warning to the rows that it is about.
};

}  // namespace

std::string_view name_of(Regression regression) {
  switch (regression) {
    case Regression::slower: return "slower";
    case Regression::broken: return "broken";
    case Regression::untimed: return "untimed";
    case Regression::vanished: return "vanished";
    case Regression::none: break;
  }
  return "";
}

std::size_t Changes::compared() const {
  return std::ranges::count_if(all, [](const Change& it) { return it.ratio.has_value(); });
}

std::size_t Changes::regressions() const {
  return std::ranges::count_if(all, [](const Change& it) { return it.regression != Regression::none; });
}

Changes find_changes(const Report& before, const Report& after, std::optional<double> limit) {
  return Differ(before, after, limit).find();
}

}  // namespace oxide::compare
