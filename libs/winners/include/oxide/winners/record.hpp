// The record of the fastest correct variant of each kernel. docs/winners.md has the JSON form.
#pragma once

#include <filesystem>
#include <map>
#include <oxide/winners/recipe.hpp>
#include <string>
#include <vector>

namespace oxide::winners {

/// A contestant that was correct in every row, and that a build can make again.
struct Entry {
  std::string name;
  Recipe recipe;
  std::string arch;
  json::object launch;  ///< Advice: what set its launches apart from the others'.
  double time_us = 0;   ///< The geometric mean of its rows' medians.
  double ratio = 1;     ///< Of its time to the first entry's.
  bool tie = false;     ///< It cannot be told from the fastest.
};

/// A contestant that cannot win.
struct Other {
  std::string name;
  std::string reason;
  double ratio = 0;  ///< Of its time to the first entry's, or 0.
};

/// What came of the rows of one kernel that had the same contestants.
struct Contest {
  std::string gpu;
  std::string measured;
  std::vector<std::string> rows;
  std::vector<std::string> timed_with;  ///< Other kernels that the times include.
  std::vector<Entry> ranking;           ///< The winner first.
  std::vector<Other> others;
};

/// By kernel, the newest contest first.
using Record = std::map<std::string, std::vector<Contest>>;

/// These throw oxide::Error naming the file.
Record read(const std::filesystem::path& path);
void write(const std::filesystem::path& path, const Record& record);

/// Adds `newer`. A kernel keeps an old contest only if that answers builds that no new one does.
void update(Record& record, const Record& newer);

}  // namespace oxide::winners
