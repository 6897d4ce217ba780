#include "cache/memo.hpp"

#include <sstream>
#include <stdexcept>

namespace oxide::core {
namespace {

constexpr std::uint64_t memo_limit = std::uint64_t{32} << 20U;

/// An edit in the same tick of the file system's clock as the one before leaves the stamp as it was.
constexpr std::chrono::milliseconds longest_tick{100};

/// A record is each file's path and stamp, then an empty path, each ended by a NUL; then the answer.
std::optional<std::string> answer_if_current(const std::string& record) {
  std::istringstream fields(record);
  for (std::string path, stamp; std::getline(fields, path, '\0');) {
    if (path.empty()) return record.substr(static_cast<std::size_t>(fields.tellg()));
    if (!std::getline(fields, stamp, '\0') || stamp != stamp_of(path)) break;
  }
  return std::nullopt;
}

}  // namespace

Memo::Memo(const std::filesystem::path& cache_dir) : store_(cache_dir / "digests", memo_limit) {}

std::optional<std::string> Memo::recall(const std::string& question) {
  const auto [known, is_new] = seen_.try_emplace(question);
  if (is_new) known->second = store_.get(question).content.value_or("");
  return answer_if_current(known->second);
}

void Memo::remember(const std::string& question, const std::string& answer,
                    const std::vector<std::filesystem::path>& files, Moment since) {
  std::string record;
  for (const std::filesystem::path& file : files) {
    record += file.string() + '\0' + stamp_of(file) + '\0';
    if (changed_since(file, since - longest_tick)) return;
  }
  record += '\0' + answer;
  seen_[question] = record;
  try {
    // A run that only launches, as a pack's does, leaves nothing in a home that has no cache.
    if (std::filesystem::is_directory(store_.folder().parent_path())) store_.put(question, record);
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): the next run works it out again.
  }
}

}  // namespace oxide::core
