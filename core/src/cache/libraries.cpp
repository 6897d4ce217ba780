#include "cache/libraries.hpp"

#include <dlfcn.h>
#include <sys/auxv.h>

#include <cstdlib>
#include <fstream>
#include <oxide/support/process.hpp>
#include <set>
#include <sstream>
#include <stdexcept>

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

bool is_elf(const fs::path& file) {
  std::string magic(4, '\0');
  std::ifstream(file, std::ios::binary).read(magic.data(), 4);
  return magic == "\177ELF";
}

std::string own_loader() {
  Dl_info found{};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives the address as a number.
  if (dladdr(reinterpret_cast<void*>(getauxval(AT_BASE)), &found) == 0)
    throw std::runtime_error("cannot find the dynamic loader");
  return found.dli_fname;
}

/// What `ldd` does. Each line of the answer is a path, after "+" if it is loaded and "?" if it was tried.
std::string trace(const fs::path& binary) {
  const Finished finished = run_command(
      {.arguments = {own_loader(), binary.string()},
       .environment = {
           {"LD_TRACE_LOADED_OBJECTS", "1"}, {"LD_DEBUG", "libs"}, {"LD_DEBUG_OUTPUT", std::nullopt}}});
  std::set<std::string> lines{"?" + binary.string(), "?/etc/ld.so.cache", "?/etc/ld.so.preload"};
  Names names;
  for (const std::string& line : split(finished.out, '\n')) {
    const std::size_t arrow = line.find(" => ");
    const std::size_t begin = arrow != std::string::npos ? arrow + 4 : 1;
    const std::size_t end = line.rfind(" (0x");
    if (arrow != std::string::npos) names.push_back(line.substr(1, arrow - 1));
    if (end == std::string::npos || end <= begin) continue;
    if (const std::string path = line.substr(begin, end - begin); !path.starts_with("linux-vdso"))
      lines.insert("+" + path);
  }
  constexpr std::string_view trying = "trying file=";
  for (const std::string& line : split(finished.err, '\n')) {
    if (const std::size_t at = line.find(trying); at != std::string::npos)
      lines.insert("?" + line.substr(at + trying.size()));
  }
  // The loader tries a folder that does not exist only once, whichever library may later appear in it.
  for (const std::string& folder : split(variable("LD_LIBRARY_PATH"), ':')) {
    for (const std::string& name : names) lines.insert("?" + (fs::path(folder) / name).string());
  }
  // A static program makes it fail, and loads nothing. One that was killed has told us nothing.
  if (finished.signal != 0) throw std::runtime_error("cannot list the libraries of " + binary.string());
  return join({lines.begin(), lines.end()}, "\n");
}

Libraries parse(const std::string& answer) {
  Libraries libraries;
  for (const std::string& line : split(answer, '\n')) {
    if (line.starts_with('+')) libraries.loaded.emplace_back(line.substr(1));
    libraries.consulted.emplace_back(line.substr(1));
  }
  return libraries;
}

}  // namespace

std::string loader_settings() {
  return variable("LD_LIBRARY_PATH") + '\0' + variable("LD_PRELOAD");
}

Libraries libraries_of(const fs::path& binary, Memo& memo) {
  if (!is_elf(binary)) return {};
  const std::string question = "libraries " + binary.string() + '\0' + loader_settings();
  if (const std::optional<std::string> answer = memo.recall(question)) return parse(*answer);
  const Moment began = now();
  const std::string answer = trace(binary);
  Libraries libraries = parse(answer);
  memo.remember(question, answer, libraries.consulted, began);
  return libraries;
}

}  // namespace oxide::core
