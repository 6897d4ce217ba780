#include "cache/libraries.hpp"

#include <cstdlib>
#include <sstream>

#include "base/words.hpp"

namespace oxide::core {
namespace {

namespace fs = std::filesystem;

Names split(const std::string& text, char separator) {
  Names parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// Each line is a path, after "+" if it is loaded and "?" if it was consulted.
std::string spell(const Libraries& libraries) {
  Names lines;
  for (const fs::path& path : libraries.loaded) lines.push_back("+" + path.string());
  for (const fs::path& path : libraries.consulted) lines.push_back("?" + path.string());
  return join(lines, "\n");
}

Libraries parse(const std::string& answer) {
  Libraries libraries;
  for (const std::string& line : split(answer, '\n')) {
    (line.starts_with('+') ? libraries.loaded : libraries.consulted).emplace_back(line.substr(1));
  }
  return libraries;
}

}  // namespace

std::vector<fs::path>& fallback_library_folders() {
  static std::vector<fs::path> folders;
  return folders;
}

std::string loader_settings() {
  std::string settings = variable("LD_LIBRARY_PATH") + '\0' + variable("LD_PRELOAD");
  for (const fs::path& folder : fallback_library_folders()) settings += '\0' + folder.string();
  return settings;
}

Libraries libraries_of(const fs::path& binary, Memo& memo) {
  if (!is_elf(binary)) return {};
  const std::string question = "libraries " + binary.string() + '\0' + loader_settings();
  if (const std::optional<std::string> answer = memo.recall(question)) return parse(*answer);
  const Moment began = now();
  Libraries libraries = trace_loader(binary, fallback_library_folders());
  memo.remember(question, spell(libraries), libraries.consulted, began);
  return libraries;
}

}  // namespace oxide::core
