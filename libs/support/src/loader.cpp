#include "oxide/support/loader.hpp"

#include <dlfcn.h>
#include <elf.h>
#include <sys/auxv.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <oxide/plugin.hpp>
#include <set>
#include <sstream>

#include "oxide/support/process.hpp"

namespace oxide {
namespace {

namespace fs = std::filesystem;

std::string own_loader() {
  Dl_info found{};
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives the address as a number.
  if (dladdr(reinterpret_cast<void*>(getauxval(AT_BASE)), &found) == 0)
    throw Error("cannot find the dynamic loader");
  return found.dli_fname;
}

template <class T>
bool read_at(std::ifstream& file, std::uint64_t offset, T& value) {
  return file.seekg(static_cast<std::streamoff>(offset))
      .read(reinterpret_cast<char*>(&value), sizeof(T))
      .good();
}

// The loader crashes on such a program.
bool is_static(const fs::path& binary) {
  std::ifstream file(binary, std::ios::binary);
  Elf64_Ehdr header{};
  if (!read_at(file, 0, header) || header.e_ident[EI_CLASS] != ELFCLASS64) return false;
  for (std::uint64_t i = 0; i < header.e_phnum; ++i) {
    Elf64_Phdr segment{};
    if (!read_at(file, header.e_phoff + (i * header.e_phentsize), segment) || segment.p_type == PT_DYNAMIC)
      return false;
  }
  return true;
}

Libraries ask_loader(const fs::path& binary) {
  if (is_static(binary)) return {.consulted = {binary}};
  const Finished finished = run_command(
      {.arguments = {own_loader(), binary.string()},
       .environment = {
           {"LD_TRACE_LOADED_OBJECTS", "1"}, {"LD_DEBUG", "libs"}, {"LD_DEBUG_OUTPUT", std::nullopt}}});
  if (finished.signal != 0) throw Error("cannot list the libraries of " + binary.string());

  std::set<fs::path> loaded;
  std::vector<std::string> names;
  std::vector<std::string> missing;
  std::istringstream listing(finished.out);
  for (std::string line; std::getline(listing, line);) {
    const std::size_t arrow = line.find(" => ");
    const std::size_t begin = arrow != std::string::npos ? arrow + 4 : 1;
    const std::size_t end = line.rfind(" (0x");
    if (arrow != std::string::npos) names.push_back(line.substr(1, arrow - 1));
    if (line.ends_with(" => not found")) missing.push_back(names.back());
    if (end == std::string::npos || end <= begin) continue;
    if (const std::string path = line.substr(begin, end - begin); !path.starts_with("linux-vdso"))
      loaded.insert(path);
  }

  std::set<fs::path> consulted = loaded;
  consulted.insert({binary, "/etc/ld.so.cache", "/etc/ld.so.preload"});
  constexpr std::string_view trying = "trying file=";
  std::istringstream log(finished.err);
  for (std::string line; std::getline(log, line);) {
    if (const std::size_t at = line.find(trying); at != std::string::npos)
      consulted.insert(line.substr(at + trying.size()));
  }
  // The loader tries a folder that does not exist only once, whichever library may later appear in it.
  const char* search_path = std::getenv("LD_LIBRARY_PATH");
  std::istringstream folders(search_path != nullptr ? search_path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    for (const std::string& name : names) consulted.insert(fs::path(folder) / name);
  }
  return {{loaded.begin(), loaded.end()}, {consulted.begin(), consulted.end()}, {}, missing};
}

void supply(const fs::path& binary, const std::vector<fs::path>& fallback, std::set<std::string>& sought,
            Libraries& all) {
  const auto add = [](std::vector<fs::path>& list, const fs::path& path) {
    if (std::ranges::find(list, path) == list.end()) list.push_back(path);
  };
  const Libraries own = ask_loader(binary);
  for (const fs::path& path : own.loaded) add(all.loaded, path);
  for (const fs::path& path : own.consulted) add(all.consulted, path);
  for (const std::string& name : own.missing) {
    if (!sought.insert(name).second) continue;
    const auto folder = std::ranges::find_if(fallback, [&](const fs::path& it) {
      add(all.consulted, it / name);
      return is_elf(it / name);
    });
    if (folder == fallback.end()) {
      all.missing.push_back(name);
      continue;
    }
    supply(*folder / name, fallback, sought, all);
    add(all.loaded, *folder / name);
    all.supplied.push_back(*folder / name);
  }
}

}  // namespace

bool is_elf(const fs::path& file) {
  std::string magic(4, '\0');
  std::ifstream(file, std::ios::binary).read(magic.data(), 4);
  return magic == "\177ELF";
}

Libraries trace_loader(const fs::path& binary, const std::vector<fs::path>& fallback) {
  Libraries all;
  std::set<std::string> sought;
  supply(binary, fallback, sought, all);
  return all;
}

}  // namespace oxide
