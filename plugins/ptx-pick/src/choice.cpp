#include "choice.hpp"

#include <algorithm>
#include <filesystem>
#include <oxide/support/text.hpp>

namespace oxide::ptx_pick {
namespace {

using Names = std::vector<std::string>;
using winners::Contest;
using winners::Entry;

bool has(const Names& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

// Without their folders, which differ from one machine to the next.
Names file_names(const json::value* paths) {
  Names names;
  if (paths == nullptr || !paths->is_array()) return names;
  for (const json::value& path : paths->get_array()) {
    const std::string text = path.is_string() ? std::string(path.get_string()) : json::serialize(path);
    names.push_back(std::filesystem::path(text).filename().string());
  }
  return names;
}

// A user's pass may be what the build is for. So a winner replaces none, and loads no plugin of its own.
bool clashes_with_passes(std::string_view option, const json::value& wanted, const json::value* own) {
  if (lists_pass_plugins(option)) {
    const Names loaded = file_names(own);
    return !std::ranges::all_of(file_names(&wanted), [&](const auto& name) { return has(loaded, name); });
  }
  const bool is_pipeline = option.starts_with("llvm_passes") || option.starts_with("mlir_passes");
  return is_pipeline && own != nullptr && *own != "" && *own != wanted;
}

// The options and stages that keep the build from taking this entry.
Names obstacles(const Entry& entry, const Request& request) {
  Names names = meaning_differences(entry.recipe, request.recipe);
  std::erase_if(names, [&](const std::string& name) { return has(request.may_change, name); });
  for (const auto& stage : entry.recipe.options) {
    if (stage.key() != entry.recipe.backend && !has(request.stages, stage.key()))
      names.emplace_back(stage.key());
    const json::value* own = request.recipe.options.if_contains(stage.key());
    for (const auto& [name, value] : stage.value().as_object()) {
      if (clashes_with_passes(name, value, own != nullptr ? own->as_object().if_contains(name) : nullptr))
        names.emplace_back(name);
    }
  }
  return names;
}

struct Candidate {
  const Contest* contest = nullptr;
  const Entry* entry = nullptr;
};

// The build's architecture counts most, then a contest in which the build's own recipe took part.
Candidate best_of(const std::vector<Contest>& contests, const Request& request) {
  Candidate best;
  int best_fit = -1;
  for (const Contest& contest : contests) {
    const bool took_part =
        std::ranges::find(contest.ranking, request.recipe, &Entry::recipe) != contest.ranking.end();
    for (const Entry& entry : contest.ranking) {
      const int fit = (entry.arch == request.arch ? 2 : 0) + (took_part ? 1 : 0);
      if (fit <= best_fit || !obstacles(entry, request).empty()) continue;
      best = {&contest, &entry};
      best_fit = fit;
    }
  }
  return best;
}

std::string why_none(const std::vector<Contest>& contests, const Request& request) {
  Names fewest;
  for (const Contest& contest : contests) {
    for (const Entry& entry : contest.ranking) {
      Names names = obstacles(entry, request);
      if (fewest.empty() || names.size() < fewest.size()) fewest = std::move(names);
    }
  }
  if (fewest.empty()) return "the record has no correct variant, so the build's own is used";
  return concat("the recorded variants differ from this build in `", join(fewest, "`, `"),
                "`, so the build's own is used");
}

}  // namespace

bool lists_pass_plugins(std::string_view option) {
  return option == "llvm_plugins" || option == "mlir_plugins";
}

std::map<std::string, winners::Recipe> choose(const Context& context, const winners::Record& record,
                                              const Request& request) {
  std::map<std::string, winners::Recipe> chosen;
  std::map<std::string, Names> warnings;
  for (const auto& [kernel, contests] : record) {
    if (!has(request.kernels, kernel)) {
      warnings["the record names kernels that this module does not have"].push_back(kernel);
      continue;
    }
    const auto [contest, entry] = best_of(contests, request);
    if (entry == nullptr) {
      warnings[why_none(contests, request)].push_back(kernel);
      continue;
    }
    if (entry->arch != request.arch) {
      warnings[concat("this build is for ", request.arch, ", but the winners were measured for ", entry->arch,
                      contest->gpu.empty() ? "" : " on ", contest->gpu)]
          .push_back(kernel);
    }
    const Entry& first = contest->ranking.front();
    if (const Names names = obstacles(first, request); !names.empty() && !entry->tie) {
      const bool may_be_allowed = std::ranges::all_of(
          names, [](const std::string& name) { return winners::role_of(name) == winners::Role::meaning; });
      context.info(concat(kernel, ": ", first.name, " was faster, but differs from this build in `",
                          join(names, "`, `"), may_be_allowed ? "`; see `may_change`" : "`"));
    }
    if (!entry->launch.empty())
      context.info(concat(kernel, " was fastest when launched with ", json::serialize(entry->launch)));
    chosen.emplace(kernel, entry->recipe);
  }
  for (const auto& [text, kernels] : warnings) context.warn(concat(text, ": ", join(kernels, ", ")));
  return chosen;
}

}  // namespace oxide::ptx_pick
