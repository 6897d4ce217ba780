#include "oxide/support/tool_facts.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <fstream>
#include <oxide/plugin.hpp>
#include <sstream>

#include "oxide/support/digest.hpp"
#include "oxide/support/files.hpp"
#include "oxide/support/process.hpp"
#include "oxide/support/text.hpp"

namespace oxide {
namespace {

namespace fs = std::filesystem;

std::string stamp(const fs::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return path;
  return concat(path, ' ', status.st_dev, ' ', status.st_ino, ' ', status.st_size, ' ', status.st_ctim.tv_sec,
                '.', status.st_ctim.tv_nsec);
}

bool tells_version(const fs::path& program) {
  constexpr std::array<std::string_view, 13> known{"c++", "cargo", "cc",   "clang", "clang++",
                                                   "g++", "gcc",   "llc",  "nvcc",  "nvdisasm",
                                                   "opt", "ptxas", "rustc"};
  const std::string name = program.filename();
  return std::ranges::count(known, name.substr(0, name.find_first_of("-_."))) != 0;
}

std::string line_with_number(const std::string& text) {
  std::istringstream lines(text);
  for (std::string line; std::getline(lines >> std::ws, line);) {
    const auto is_digit = [&](std::size_t at) {
      return std::isdigit(static_cast<unsigned char>(line[at])) != 0;
    };
    for (std::size_t dot = line.find('.', 1); dot != line.npos; dot = line.find('.', dot + 1)) {
      if (is_digit(dot - 1) && is_digit(dot + 1)) return line;
    }
  }
  return "";
}

}  // namespace

std::string remembered(const fs::path& cache_dir, const std::string& question,
                       const std::vector<fs::path>& files, const std::function<std::string()>& answer) {
  if (cache_dir.empty()) return answer();
  std::string key = question;
  for (const fs::path& file : files) key += '\n' + stamp(file);
  const fs::path note = cache_dir / "tools" / sha256(key);
  // The first line is the digest of the rest, so a damaged note is written anew.
  std::ifstream stored(note);
  std::string digest;
  std::string text;
  std::getline(std::getline(stored, digest), text, '\0');
  if (digest == sha256(text)) return text;
  text = answer();
  try {
    write_file(note, sha256(text) + '\n' + text);
  } catch (const Error&) {
    return text;  // A cache that cannot be written only costs time.
  }
  return text;
}

std::string program_version(const fs::path& cache_dir, const std::vector<fs::path>& files) {
  // Which toolchain a proxy of rustup's stands for is not in its files.
  std::error_code error;
  const bool is_proxy = fs::equivalent(files.front(), files.front().parent_path() / "rustup", error);
  if (is_proxy || !tells_version(files.front())) return "";
  return remembered(cache_dir, "version", files, [&] {
    const Finished finished = run_command({.arguments = {files.front(), "--version"}});
    return finished.ok() ? line_with_number(finished.out) : "";
  });
}

std::string cuda_library_version(const fs::path& cache_dir, const fs::path& path) {
  return remembered(cache_dir, "release", {path}, [&]() -> std::string {
    constexpr std::string_view start = "Cuda compilation tools, release ";
    const std::string bytes = read_file(path);
    for (std::size_t at = bytes.find(start); at != bytes.npos; at = bytes.find(start, at + 1)) {
      if (std::isdigit(static_cast<unsigned char>(bytes[at + start.size()])) == 0) continue;
      return bytes.substr(at, bytes.find_first_of(std::string_view("\n\0", 2), at) - at);
    }
    return "";
  });
}

}  // namespace oxide
