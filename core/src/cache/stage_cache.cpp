#include "cache/stage_cache.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>

#include "base/console.hpp"
#include "cache/key.hpp"
#include "cache/needs.hpp"
#include "cache/snapshot.hpp"

namespace oxide::core {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t entries_per_key = 8;

/// Plugins are loaded at any time after this.
const Moment process_began = now();  // NOLINT(bugprone-throwing-static-initialization): it reads a clock.

std::string entries_name(const Facts& facts) {
  return "entries " + key_of(facts);
}

std::string sentence(Names clauses) {
  constexpr std::size_t most = 5;
  if (clauses.size() > most) {
    clauses[most - 1] = concat(clauses.size() - most + 1, " more things changed");
    clauses.resize(most);
  }
  return join(clauses, ", and ");
}

void make_empty(const fs::path& folder) {
  fs::remove_all(folder);
  fs::create_directories(folder);
}

}  // namespace

StageCache::StageCache(CacheOptions options, const Environment& environment, const fs::path& out)
    : options_(std::move(options)),
      out_(fs::canonical(out)),
      store_(options_.folder, options_.limit),
      fingerprints_(environment.cache) {}

void StageCache::explain(const std::string& label, const std::string& text) const {
  if (options_.explain) print_diagnostic(render({Level::Info, text}, label));
}

std::string StageCache::why_never(const Call& call) const {
  if (call.type->launches) return "a stage that launches is never cached";
  if (!call.type->cacheable) return call.type->name + " is not cacheable";
  if (!call.history.empty()) return "a stage that reads the run's history is never cached";
  for (const Input& input : call.inputs) {
    if (!input.failure.empty()) return "its input " + quote(input.label) + " failed";
  }
  return options_.enabled ? "" : "the cache is off";
}

std::optional<Outcome> StageCache::restore(const std::string& label, const Call& call) {
  std::string reason = why_never(call);
  if (reason.empty()) {
    try {
      const Moment asked = now();
      Miss miss{call, facts_of(call, fingerprints_)};
      if (std::optional<Outcome> outcome = look_up(label, miss, reason)) {
        note_last_run(label, miss, "");
        outcome->seconds = std::chrono::duration<double>(now() - asked).count();
        explain(label, "nothing that it depends on changed");
        return outcome;
      }
      misses_.emplace(label, std::move(miss));
      wait_until_past(began_);
    } catch (const std::exception& error) {
      reason = error.what();
    }
  }
  explain(label, "runs because " + reason);
  return std::nullopt;
}

std::optional<Outcome> StageCache::look_up(const std::string& label, const Miss& miss, std::string& reason) {
  const Store::Found found = store_.get(entries_name(miss.facts));
  const std::vector<Entry> entries = parse_entries(found.content.value_or(""));
  if (entries.empty()) {
    reason = found.damaged || found.content ? "its cache entry is damaged" : why_new(label, miss);
    return std::nullopt;
  }
  std::size_t fewest = SIZE_MAX;  // The nearest entry explains best.
  Survey present;
  const std::vector<Entry::Need>* surveyed = nullptr;  // The entries that edits leave mostly need the same.
  for (const Entry& entry : entries) {
    try {
      if (surveyed == nullptr || *surveyed != entry.needs) {
        present = survey(entry.needs, miss.call, out_ / label, fingerprints_);
        surveyed = &entry.needs;
      }
      if (present.sight.facts == entry.facts) {
        Outcome outcome = replay(entry, miss.call, out_ / label, store_);
        outcome.dependencies = std::move(present.dependencies);
        return outcome;
      }
      const Names changes = differences(entry.facts, present.sight.facts);
      if (changes.size() < fewest) reason = sentence(changes);
      fewest = std::min(fewest, changes.size());
    } catch (const std::runtime_error& error) {
      reason = error.what();
      fewest = 0;
      make_empty(miss.call.work_dir);
    }
  }
  return std::nullopt;
}

std::string StageCache::last_run_name(const std::string& label) const {
  return "last run " + options_.subject + '\0' + label;
}

std::string StageCache::why_new(const std::string& label, const Miss& miss) const {
  const LastRun last = parse_last_run(store_.get(last_run_name(label)).content.value_or(""));
  if (last.facts.empty()) return "this is its first run";
  if (last.facts != miss.facts) return sentence(differences(last.facts, miss.facts));
  return last.unstored.empty() ? "its cache entry has been dropped"
                               : "its last run was not stored: " + last.unstored;
}

void StageCache::note_last_run(const std::string& label, const Miss& miss, const std::string& unstored) {
  const std::string text = serialize(LastRun{miss.facts, unstored});
  try {
    if (store_.get(last_run_name(label)).content != text) store_.put(last_run_name(label), text);
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): only an explanation is lost.
  }
}

void StageCache::finish(const std::string& label, Outcome& outcome) {
  add_digests(outcome);
  const auto miss = misses_.extract(label);
  if (miss.empty()) return;
  std::string unstored;
  try {
    if (outcome.status != Status::Done) throw std::runtime_error("it failed");
    store(miss.mapped(), outcome);
  } catch (const std::exception& error) {
    unstored = error.what();
    explain(label, "not stored, because " + unstored);
  }
  note_last_run(label, miss.mapped(), unstored);
}

void StageCache::add_digests(Outcome& outcome) {
  const auto digest_or_nothing = [](const auto& digest) -> std::string {
    try {
      return digest();
    } catch (const std::runtime_error&) {
      return {};
    }
  };
  for (Published& it : outcome.outputs) {
    if (it.sha256.empty()) it.sha256 = digest_or_nothing([&] { return fingerprints_.artifact(it.path); });
  }
  if (outcome.reused_seconds) return;
  for (Dependency& it : outcome.dependencies) {
    Sight ignored;
    // A tool's digest is that of its file, so there is no need to ask for its libraries.
    const Dependency plain{it.what == OXIDE_DEPEND_TOOL ? OXIDE_DEPEND_FILE : it.what, it.name};
    it.sha256 = digest_or_nothing([&] { return fingerprints_.look(plain, ignored); });
  }
}

/// The digests are taken after the stage ends, so they are those of what it read only if nothing was touched.
void StageCache::require_unchanged(const Miss& miss, const Outcome& outcome, const Sight& sight) {
  const Call& call = miss.call;
  const auto fail = [](const fs::path& file) {
    throw std::runtime_error(file.string() + " changed during the run");
  };
  // A stage builds such things as sysroots in its own part of the cache folder, each whole and for good.
  const auto is_watched = [&](const fs::path& file) {
    return !lies_in(file, call.environment.cache / call.type->name) && !lies_in(file, call.work_dir);
  };
  std::set<fs::path> folders;
  for (const fs::path& file : sight.files) {
    if (!is_watched(file)) continue;
    if (changed_since(file, began_)) fail(file);
    for (fs::path above = file.parent_path(); folders.insert(above).second; above = above.parent_path()) {
      if (swapped_since(above, began_)) fail(above);
    }
  }
  for (const Dependency& it : outcome.dependencies) {
    if (it.is_path() && is_watched(it.name) && it.stamp != stamp_of(it.name)) fail(it.name);
  }
  for (const fs::path& file : paths_of(call, OXIDE_TYPE_INPUT_PATH)) {
    if (!fs::is_directory(file) && changed_since(file, began_)) fail(file);
  }
  Sight code{.files = {call.type->file}};
  fingerprints_.look_at_libraries(call.type->file, code);
  for (const fs::path& file : code.files) {
    if (changed_since(file, process_began)) fail(file);
  }
  if (const Facts facts = facts_of(call, fingerprints_); facts != miss.facts)
    throw std::runtime_error("during the run, " + sentence(differences(miss.facts, facts)));
}

void StageCache::store(const Miss& miss, const Outcome& outcome) {
  Snapshot snapshot = take_snapshot(miss.call, outcome, began_, store_.limit() / 2);
  Entry& entry = snapshot.entry;
  entry.needs = needs_of(miss.call, outcome.dependencies, snapshot.holds_a_place);
  Sight sight = survey(entry.needs, miss.call, outcome.folder, fingerprints_).sight;
  require_unchanged(miss, outcome, sight);
  entry.facts = std::move(sight.facts);

  const std::string name = entries_name(miss.facts);
  std::vector<Entry> entries = parse_entries(store_.get(name).content.value_or(""));
  std::erase_if(entries, [&](const Entry& it) { return it.facts == entry.facts; });
  entries.insert(entries.begin(), entry);
  if (entries.size() > entries_per_key) entries.pop_back();
  try {
    store_contents(snapshot, store_);
    // Of two runs that get here at once, one's entry may be lost, which costs a miss.
    store_.put(name, serialize(entries));
  } catch (const std::runtime_error& error) {
    if (!std::exchange(warned_, true)) {
      print_diagnostic(render({Level::Warning, concat("results are not being cached: ", error.what()),
                               "set OXIDE_STAGE_CACHE to a folder with room, or to 'off'"}));
    }
    throw;
  }
}

}  // namespace oxide::core
