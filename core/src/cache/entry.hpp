// What the cache keeps of one run of a stage, and its stored form.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "cache/facts.hpp"

namespace oxide::core {

struct Entry {
  struct Need {
    std::uint32_t what = 0;
    std::string name;
    std::string note;

    bool operator==(const Need&) const = default;
  };
  struct File {
    std::string path;    ///< Within the stage's folder; or absolute, for what an output path option names.
    std::string sha256;  ///< Empty for a folder.
    bool executable = false;
  };
  struct Output {
    std::string name;
    std::string path;
    bool has_manifest = false;
  };
  struct Remark {
    std::uint32_t level = 0;
    std::string text;
    std::string fix;
    std::int64_t option = -1;  ///< The value that it points at, counted depth first.
  };

  std::vector<Need> needs;
  Facts facts;  ///< The state of `needs` when it ran.
  std::vector<File> files;
  std::vector<Output> outputs;
  std::vector<Remark> remarks;
  double seconds = 0;
};

/// What a stage of a config was last asked to do, which is what `--explain` compares with.
struct LastRun {
  Facts facts;
  std::string unstored;  ///< Why it left no entry, if it did not.
};

std::string serialize(const std::vector<Entry>& entries);
std::string serialize(const LastRun& run);

/// Text of any other form gives an empty one.
std::vector<Entry> parse_entries(const std::string& text);
LastRun parse_last_run(const std::string& text);

}  // namespace oxide::core
