#include "cache/store.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <oxide/support/digest.hpp>
#include <oxide/support/files.hpp>
#include <stdexcept>
#include <system_error>
#include <vector>

#include "run/descriptor.hpp"

namespace oxide::core {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view hex_digits = "0123456789abcdef";
constexpr std::string_view extension = ".oxide";
constexpr const char* tally_name = "oxide-cache-size";

std::string header(const std::string& name, std::string_view content) {
  return "oxide-cache 1 " + sha256(name + sha256(content)) + "\n";
}

std::uint64_t on_disk(std::uint64_t bytes) {
  constexpr std::uint64_t block = 4096;
  return (bytes + block - 1) / block * block;
}

struct Record {
  fs::path path;
  std::uint64_t bytes;
  std::pair<std::int64_t, std::int64_t> used;
};

/// With the partial ones that killed runs left, which age like the rest.
std::vector<Record> records_in(const fs::path& folder) {
  std::vector<Record> records;
  for (const char shard : hex_digits) {
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder / std::string(1, shard), ignored)) {
      const std::string name = entry.path().filename();
      struct stat status{};
      if (name.find_first_not_of(hex_digits) != 64 || name.compare(64, extension.size(), extension) != 0 ||
          lstat(entry.path().c_str(), &status) != 0) {
        continue;
      }
      records.push_back({entry.path(),
                         on_disk(static_cast<std::uint64_t>(status.st_size)),
                         {status.st_mtim.tv_sec, status.st_mtim.tv_nsec}});
    }
  }
  return records;
}

/// Returns the size of what is left.
std::uint64_t evict(const fs::path& folder, std::uint64_t target) {
  std::vector<Record> records = records_in(folder);
  std::ranges::sort(records, {}, &Record::used);
  std::uint64_t total = 0;
  for (const Record& record : records) total += record.bytes;
  for (const Record& record : records) {
    if (total <= target) break;
    if (unlink(record.path.c_str()) == 0) total -= record.bytes;
  }
  return total;
}

}  // namespace

fs::path Store::path_of(const std::string& name) const {
  const std::string hash = sha256(name);
  return folder_ / hash.substr(0, 1) / (hash + std::string(extension));
}

Store::Found Store::get(const std::string& name) const {
  const fs::path path = path_of(name);
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return {.damaged = fs::exists(path, ignored)};
  std::string bytes;
  try {
    bytes = read_file(path);
  } catch (const std::runtime_error&) {
    return {.damaged = fs::exists(path, ignored)};
  }
  const std::string first_line = bytes.substr(0, bytes.find('\n') + 1);
  bytes.erase(0, first_line.size());
  if (first_line != header(name, bytes)) return {.damaged = true};
  utimensat(AT_FDCWD, path.c_str(), nullptr, 0);
  return {std::move(bytes)};
}

void Store::put(const std::string& name, std::string_view content) const {
  const fs::path path = path_of(name);
  const std::string bytes = header(name, content).append(content);
  reserve(on_disk(bytes.size()));
  std::error_code ignored;
  if (!fs::is_regular_file(fs::symlink_status(path, ignored))) fs::remove(path, ignored);
  // Nothing is synced: what a power cut tears fails its checksum.
  write_file(path, bytes);
}

// Counted before it is written, so that a run that is killed leaves the tally too high, never too low.
void Store::reserve(std::uint64_t bytes) const {
  std::error_code error;
  fs::create_directories(folder_, error);
  if (error) throw std::system_error(error, "cannot create " + folder_.string());
  const fs::path path = folder_ / tally_name;
  const Descriptor file(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (!file.is_open())
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
  while (flock(file.number(), LOCK_EX) != 0 && errno == EINTR) {
  }
  struct Tally {
    std::uint64_t bytes;
    std::uint64_t complement;
  } tally{};
  const bool known =
      pread(file.number(), &tally, sizeof tally, 0) == sizeof tally && tally.complement == ~tally.bytes;
  if (!known || tally.bytes + bytes > limit_) {
    // The spare fifth is what the next scan waits for.
    const std::uint64_t room = limit_ / 5 * 4;
    tally.bytes = evict(folder_, room - std::min(room, bytes));
  }
  tally.bytes += bytes;
  tally.complement = ~tally.bytes;
  if (pwrite(file.number(), &tally, sizeof tally, 0) != sizeof tally)
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

Store::Usage Store::usage() const {
  Usage usage;
  for (const Record& record : records_in(folder_)) {
    ++usage.files;
    usage.bytes += record.bytes;
  }
  return usage;
}

void Store::clear() const {
  for (const Record& record : records_in(folder_)) fs::remove(record.path);
  if (fs::is_directory(folder_)) fs::remove(folder_ / tally_name);
}

}  // namespace oxide::core
