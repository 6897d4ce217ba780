// The stage cache, for one run. docs/cache.md says what it promises.
//
// A call's facts give a key. Under the key lie a few entries, newest first, each good while the things that
// its stage named are as they were.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cache/entry.hpp"
#include "cache/fingerprints.hpp"
#include "cache/options.hpp"
#include "run/outcome.hpp"

namespace oxide::core {

/// Nothing that goes wrong here fails a stage.
class StageCache {
 public:
  /// `out` exists, and holds a folder for each label.
  StageCache(CacheOptions options, const Environment& environment, const std::filesystem::path& out);

  /// Fills the work folder from an earlier run, or returns nothing: the stage must then run.
  std::optional<Outcome> restore(const std::string& label, const Call& call);

  /// For every stage that ends, once its outputs are in place. Fills in digests, and stores what it may.
  void finish(const std::string& label, Outcome& outcome);

  Fingerprints& fingerprints() { return fingerprints_; }

 private:
  struct Miss {
    Call call;
    Facts facts;
  };

  std::string why_never(const Call& call) const;
  std::optional<Outcome> look_up(const std::string& label, const Miss& miss, std::string& reason);
  std::string why_new(const std::string& label, const Miss& miss) const;
  void store(const Miss& miss, const Outcome& outcome);
  void require_unchanged(const Miss& miss, const Outcome& outcome, const Sight& sight);
  void note_last_run(const std::string& label, const Miss& miss, const std::string& unstored);
  std::string last_run_name(const std::string& label) const;
  void add_digests(Outcome& outcome);
  void explain(const std::string& label, const std::string& text) const;

  CacheOptions options_;
  std::filesystem::path out_;
  Store store_;
  Fingerprints fingerprints_;
  Moment began_ = now();
  std::map<std::string, Miss> misses_;  ///< Of the stages that are running.
  bool warned_ = false;
};

}  // namespace oxide::core
