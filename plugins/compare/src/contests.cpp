#include "contests.hpp"

#include <algorithm>
#include <cmath>
#include <oxide/support/text.hpp>
#include <set>

namespace oxide::compare {
namespace {

using measurements::Verdict;
using report::Contestant;
using report::Report;
using report::Row;
using Rows = std::vector<const Row*>;

struct Origin {
  winners::Recipe recipe;
  std::string arch;

  bool operator==(const Origin&) const = default;
};

// Absent unless the contestant came from Rust, through stages that a build can run again.
std::optional<Origin> origin_of(const Report& report, const Contestant& contestant) {
  std::vector<const history::Stage*> chain;
  for (const history::Stage* stage = report.find_stage(contestant.stage); stage != nullptr;) {
    if (winners::is_foreign(stage->use) || stage->from.size() > 1 || chain.size() > report.stages.size())
      return std::nullopt;
    if (stage->use != "ptx-assemble") chain.insert(chain.begin(), stage);
    stage = stage->from.empty() ? nullptr : report.find_stage(stage->from[0].stage);
  }
  if (chain.size() < 2 || chain[0]->use != "frontend-mir") return std::nullopt;
  return Origin{winners::recipe_of(chain), winners::arch_of(chain)};
}

// Rows are one contest if the same code competes in them. So an axis such as `n` adds evidence, and one such
// as `fma_contraction` makes another contest.
std::set<std::string> field_of(const Report& report, const Row& row) {
  std::set<std::string> field{row.device.name};
  for (const Contestant& contestant : row.contestants) {
    if (const auto origin = origin_of(report, contestant))
      field.insert(
          concat(contestant.name, " ", origin->arch, " ", origin->recipe.backend, origin->recipe.options));
  }
  return field;
}

template <class Number>
double geometric_mean(const Rows& rows, Number number) {
  double sum = 0;
  for (const Row* row : rows) sum += std::log(number(*row));
  return std::exp(sum / static_cast<double>(rows.size()));
}

double rounded(double number) {
  return std::round(number * 1e4) / 1e4;
}

bool is_wrong(const Contestant& contestant) {
  return contestant.verdict == Verdict::wrong || contestant.verdict == Verdict::differs;
}

std::string fault_in(const Row& row, const Contestant& contestant) {
  return concat(measurements::name_of(contestant.verdict), " in ", row.name);
}

class Judge {
 public:
  /// `all` has every row of the kernel, and `rows` those of this contest.
  Judge(const Report& report, const std::string& kernel, const Rows& all, const Rows& rows)
      : report_(report), kernel_(kernel), all_(all), rows_(rows) {
    // A row of several kernels has one time for all, so it speaks only for those that have no row of their
    // own.
    std::ranges::copy_if(rows, std::back_inserter(timed_), [&](const Row* row) {
      return std::ranges::all_of(row->kernels, [&](const std::string& name) { return name == kernel; });
    });
    if (timed_.empty()) timed_ = rows;
  }

  winners::Contest contest() const {
    winners::Contest contest{.gpu = rows_[0]->device.name, .measured = report_.created};
    std::set<std::string> companions;
    for (const Row* row : timed_) {
      contest.rows.push_back(row->name);
      companions.insert(row->kernels.begin(), row->kernels.end());
    }
    companions.erase(kernel_);
    contest.timed_with.assign(companions.begin(), companions.end());

    std::vector<std::string> foreign;
    for (const Contestant& contestant : rows_[0]->contestants) {
      const std::optional<Origin> origin = origin_of(report_, contestant);
      if (std::string fault = find_fault(contestant.name, origin); !fault.empty()) {
        contest.others.push_back({contestant.name, std::move(fault)});
      } else if (origin) {
        contest.ranking.push_back(entry_for(contestant, *origin));
      } else {
        foreign.push_back(contestant.name);
      }
    }
    rank(contest.ranking);
    for (const std::string& name : foreign) {
      contest.others.push_back(
          {name, "cannot be built from Rust",
           contest.ranking.empty() ? 0 : rounded(ratio(name, contest.ranking[0].name).value)});
    }
    return contest;
  }

 private:
  // A wrong result counts against the code, however it was launched.
  std::string find_fault(const std::string& name, const std::optional<Origin>& origin) const {
    for (const Row* row : rows_) {
      const Contestant* own = row->find(name);
      if (own == nullptr) return "absent from " + row->name;
      if (!measurements::passed(own->verdict)) return fault_in(*row, *own);
      if (!own->time) return "not timed in " + row->name;
    }
    for (const Row* row : all_) {
      for (const Contestant& other : row->contestants) {
        const bool counts = is_wrong(other) || (other.name == name && other.verdict == Verdict::failed);
        if (origin && counts && origin_of(report_, other) == origin)
          return concat("the same code as ", other.name, ", ", fault_in(*row, other));
      }
    }
    return "";
  }

  winners::Entry entry_for(const Contestant& contestant, const Origin& origin) const {
    const auto median = [&](const Row& row) { return row.find(contestant.name)->time->median; };
    winners::Entry entry{.name = contestant.name,
                         .recipe = origin.recipe,
                         .arch = origin.arch,
                         .time_us = rounded(geometric_mean(timed_, median))};
    const measurements::Kernel* own = launch_of(*timed_[0]->find(contestant.name));
    for (const Contestant& other : timed_[0]->contestants) {
      const measurements::Kernel* theirs = launch_of(other);
      if (own == nullptr || theirs == nullptr) continue;
      if (own->block != theirs->block) entry.launch["block"] = json::value_from(own->block);
      if (own->dynamic_shared_bytes != theirs->dynamic_shared_bytes)
        entry.launch["dynamic_shared_bytes"] = own->dynamic_shared_bytes;
    }
    return entry;
  }

  const measurements::Kernel* launch_of(const Contestant& contestant) const {
    const auto found = std::ranges::find(contestant.kernels, kernel_, &measurements::Kernel::name);
    return found != contestant.kernels.end() ? &*found : nullptr;
  }

  // The bounds are the means of the rows' bounds, which is wider than they need be.
  measurements::Ratio ratio(const std::string& name, const std::string& base) const {
    using measurements::Ratio;
    std::map<const Row*, Ratio> ratios;
    for (const Row* row : timed_) ratios[row] = report::ratio_of(*row->find(name), *row->find(base));
    const auto mean = [&](double Ratio::* field) {
      return geometric_mean(timed_, [&](const Row& row) { return ratios[&row].*field; });
    };
    return {mean(&Ratio::value), mean(&Ratio::low), mean(&Ratio::high),
            std::ranges::all_of(ratios, [](const auto& it) { return it.second.has_interval; })};
  }

  // Noise must not change the record from run to run, so among ties the plainest recipe wins.
  void rank(std::vector<winners::Entry>& entries) const {
    if (entries.empty()) return;
    const auto set_ratios = [&] {
      const std::string first = entries[0].name;
      for (winners::Entry& entry : entries) entry.ratio = rounded(ratio(entry.name, first).value);
    };
    set_ratios();
    const std::string fastest = std::ranges::min(entries, {}, &winners::Entry::ratio).name;
    const auto slower = std::ranges::partition(entries, [&](const winners::Entry& entry) {
      return speed_of(ratio(entry.name, fastest), report_.threshold) != measurements::Speed::slower;
    });
    std::ranges::sort(slower, {},
                      [](const winners::Entry& entry) { return std::pair(entry.ratio, entry.name); });
    const std::span<winners::Entry> tied(entries.begin(), slower.begin());
    for (winners::Entry& entry : tied) entry.tie = tied.size() > 1;
    std::ranges::sort(tied, {}, [](const winners::Entry& entry) {
      return std::tuple(entry.recipe.options.size(), describe(entry.recipe), entry.name);
    });
    set_ratios();
  }

  const Report& report_;
  const std::string& kernel_;
  const Rows& all_;
  const Rows& rows_;
  Rows timed_;
};

}  // namespace

winners::Record hold_contests(const Report& report) {
  std::map<std::string, Rows> by_kernel;
  std::map<const Row*, std::set<std::string>> fields;
  for (const Row& row : report.rows) {
    const auto is_own = [&](const Contestant& it) { return origin_of(report, it).has_value(); };
    if (row.device.kind != "gpu" || std::ranges::none_of(row.contestants, is_own)) continue;
    fields[&row] = field_of(report, row);
    for (const std::string& kernel : std::set(row.kernels.begin(), row.kernels.end()))
      by_kernel[kernel].push_back(&row);
  }
  winners::Record record;
  for (const auto& [kernel, all] : by_kernel) {
    std::vector<Rows> contests;
    for (const Row* row : all) {
      const auto same =
          std::ranges::find(contests, fields[row], [&](const Rows& it) { return fields[it[0]]; });
      (same != contests.end() ? *same : contests.emplace_back()).push_back(row);
    }
    for (const Rows& rows : contests) record[kernel].push_back(Judge(report, kernel, all, rows).contest());
  }
  return record;
}

}  // namespace oxide::compare
