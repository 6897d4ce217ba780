#include "oxide/support/dependencies.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <sstream>

#include "oxide/support/loader.hpp"
#include "oxide/support/process.hpp"
#include "oxide/support/tool_facts.hpp"

namespace oxide {
namespace {

namespace fs = std::filesystem;

bool is_there(const fs::path& path) {
  std::error_code error;
  return fs::exists(path, error);
}

// The engine finds all of a tool's libraries. Reports should name these too, since the compiler is in them.
bool holds_compiler(const fs::path& library) {
  const std::string name = library.filename();
  return name.starts_with("libLLVM") || name.starts_with("librustc_driver");
}

// The words after `#!`.
std::vector<std::string> interpreter_line(const fs::path& script) {
  std::ifstream file(script);
  std::string line;
  if (file.get() != '#' || file.get() != '!' || !std::getline(file, line)) return {};
  std::istringstream words(line);
  return {std::istream_iterator<std::string>(words), {}};
}

}  // namespace

void Dependencies::file(const fs::path& path) const {
  context_.depend(OXIDE_DEPEND_FILE, path);
}

void Dependencies::names_in(const fs::path& folder) const {
  context_.depend(OXIDE_DEPEND_NAMES, folder);
}

void Dependencies::variable(const std::string& name) const {
  context_.depend(OXIDE_DEPEND_VARIABLE, name);
}

void Dependencies::unknown(const std::string& what) const {
  context_.depend(OXIDE_DEPEND_UNKNOWN, what);
}

std::vector<fs::path> Dependencies::program(const fs::path& path) const {
  std::vector<fs::path> files{path};
  if (!is_elf(path)) {
    context_.depend(OXIDE_DEPEND_TOOL, path);
    unknown("what the script " + path.string() + " runs");
    return files;
  }
  Libraries libraries;
  try {
    libraries = trace_loader(fs::canonical(path));
  } catch (const Error&) {
    unknown("the libraries of " + path.string());
  }
  for (const fs::path& library : libraries.loaded) {
    if (!holds_compiler(library)) continue;
    context_.depend(OXIDE_DEPEND_TOOL, library);
    files.push_back(library);
  }
  if (environment_ == Environment::changed) {
    for (const fs::path& consulted : libraries.consulted) {
      if (consulted.is_relative()) unknown("the relative folder in LD_LIBRARY_PATH");
      file(consulted);
    }
  }
  context_.depend(OXIDE_DEPEND_TOOL, path, program_version(context_.cache_dir(), files));
  return files;
}

void Dependencies::vouched_program(const fs::path& path, const std::string& search_path) const {
  const std::vector<std::string> words = interpreter_line(path);
  if (words.empty() || !is_there(words[0])) {
    program(path);
    return;
  }
  context_.depend(OXIDE_DEPEND_TOOL, path);
  if (fs::path(words[0]).filename() != "env") {
    program(words[0]);
    return;
  }
  const auto is_name = [](const std::string& word) { return word[0] != '-' && word.find('=') == word.npos; };
  const auto name = std::find_if(words.begin() + 1, words.end(), is_name);
  if (name != words.end()) program(find_program(*name, search_path));
}

void Dependencies::library(const fs::path& path) const {
  context_.depend(OXIDE_DEPEND_TOOL, path, cuda_library_version(context_.cache_dir(), path));
}

fs::path Dependencies::find_program(const std::string& name, const std::string& search_path) const {
  if (name.find('/') != std::string::npos) return name;
  variable("PATH");
  const std::vector<fs::path> tried = search_for_program(name, search_path);
  for (std::size_t i = 0; i + 1 < tried.size(); ++i) {
    if (is_there(tried[i])) {
      unknown("whether " + tried[i].string() + " can be run");
    } else {
      file(tried[i]);
    }
  }
  if (tried.back().is_relative()) unknown(tried.back().string() + ", which is found from the current folder");
  return fs::absolute(tried.back());
}

}  // namespace oxide
