// The command `new-plugin`.
#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <map>
#include <oxide/plugin.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/process.hpp>
#include <ranges>

#include "base/console.hpp"
#include "base/version.hpp"
#include "cli/commands.hpp"

namespace oxide::core {
namespace {

namespace fs = std::filesystem;

/// From paths in the project to their content.
using Files = std::map<fs::path, std::string>;

struct Language {
  const char* name;  ///< Also its folder of templates.
  const char* in_cmake;
  const char* source;
};

constexpr std::size_t longest_name = 64;
constexpr const char* choose_name = "choose one with --name, such as --name my-stage";

Language choose_language(const std::optional<std::string>& flag) {
  const std::string name = lower_case(flag.value_or("c++"));
  if (name == "c") return {"c", "C", "stage.c"};
  if (has({"c++", "cpp", "cxx"}, name)) return {"c++", "CXX", "stage.cpp"};
  throw UsageError("--language cannot be " + quote(*flag), "use c++ or c");
}

bool is_letter_or_digit(char c) {
  return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9');
}

/// For UTF-8, whether its accents are composed (Latin-1) or marks of their own.
std::string without_accents(const std::string& text) {
  constexpr std::string_view from_u00c0 = "aaaaaaaceeeeiiiidnooooo-ouuuuytsaaaaaaaceeeeiiiidnooooo-ouuuuyty";
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto first = static_cast<unsigned char>(text[i]);
    const auto second = static_cast<unsigned char>(text[i + 1]);
    const bool is_pair = (first & 0xe0U) == 0xc0 && (second & 0xc0U) == 0x80;
    const unsigned code = is_pair ? ((first & 0x1fU) << 6U) | (second & 0x3fU) : 0;
    if (code >= 0xc0 && code <= 0xff) {
      plain += from_u00c0[code - 0xc0];
      ++i;
    } else if (code >= 0x300 && code <= 0x36f) {
      ++i;
    } else {
      plain += text[i];
    }
  }
  return plain;
}

/// "Café Stats" gives "cafe-stats". Empty if there is a letter that we cannot spell, or none at all.
std::string name_from(const std::string& folder) {
  std::string name;
  bool after_gap = false;
  for (const char c : lower_case(without_accents(folder))) {
    if (static_cast<unsigned char>(c) >= 0x80) return "";
    if (is_letter_or_digit(c)) name += after_gap && !name.empty() ? std::string{'-', c} : std::string{c};
    after_gap = !is_letter_or_digit(c);
  }
  return name;
}

std::string choose_stage_name(const Engine& engine, const fs::path& folder) {
  const std::optional<std::string>& given = engine.arguments().name;
  const std::string name = given.value_or(name_from(folder.filename()));
  if (given && (name.empty() || name != name_from(name))) {
    throw UsageError("--name cannot be " + quote(name), "use words of a-z and 0-9, joined by '-'");
  }
  if (name.empty()) {
    throw UsageError("cannot make a stage's name from the folder " + quote(folder.filename().string()),
                     choose_name);
  }
  if (name.size() > longest_name) {
    throw UsageError(concat("the stage's name would have over ", longest_name, " characters"), choose_name);
  }
  if (const auto taken = engine.registry().types().find(name); taken != engine.registry().types().end()) {
    throw UsageError(concat("there is already a stage ", quote(name), ", in ", taken->second.file.string()),
                     "choose another name with --name");
  }
  return name;
}

Files fill_templates(const fs::path& home, const Language& language, const std::string& name) {
  const fs::path templates = home / share_path / "new-plugin";
  for (const fs::path& needed : {templates, home / "lib/cmake/OxidePipeline"}) {
    if (fs::is_directory(needed)) continue;
    throw Error("this copy of oxide-pipeline has no SDK: " + needed.string() + " is missing",
                "use a whole installation, with its component 'sdk'");
  }
  const std::map<std::string, std::string> values{{"@NAME@", name},
                                                  {"@LANGUAGE@", language.in_cmake},
                                                  {"@SOURCE@", language.source},
                                                  {"@VERSION@", engine_version}};
  Files files;
  for (const fs::path& part : {templates / "common", templates / language.name}) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(part)) {
      if (!entry.is_regular_file()) continue;
      std::string& text = files[entry.path().lexically_relative(part)] = read_file(entry.path());
      for (const auto& [key, value] : values) text = replaced(text, key, value);
    }
  }
  return files;
}

void refuse_to_overwrite(const fs::path& folder, const Files& files) {
  const std::string fix = "name a new folder; nothing was written";
  for (const fs::path& name : files | std::views::keys) {
    std::error_code ignored;
    const auto is_taken = [&](const fs::path& path) { return fs::exists(fs::symlink_status(path, ignored)); };
    const fs::path file = folder / name;
    if (is_taken(file)) throw UsageError(file.string() + " already exists", fix);
    for (fs::path parent = file.parent_path(); parent.has_relative_path(); parent = parent.parent_path()) {
      if (is_taken(parent) && !fs::is_directory(parent, ignored))
        throw UsageError(parent.string() + " is not a folder", fix);
    }
  }
}

/// Adds what it makes to `made`, parents first. It fails rather than replace a file that has just appeared.
void create_file(const fs::path& file, const std::string& text, std::vector<fs::path>& made) {
  fs::path folder;
  for (const fs::path& part : file.parent_path()) {
    std::error_code error;
    folder /= part;
    if (fs::create_directory(folder, error)) made.push_back(folder);
    if (error) throw Error("cannot make the folder " + folder.string() + ": " + error.message());
  }
  const int descriptor = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor >= 0) {
    made.push_back(file);
    const bool written = write_all(descriptor, text);
    if (close(descriptor) == 0 && written) return;
  }
  const std::string cause = std::strerror(errno);
  throw Error("cannot write " + file.string() + ": " + cause);
}

/// All or nothing, so that the command can be repeated.
void create_files(const fs::path& folder, const Files& files) {
  std::vector<fs::path> made;
  try {
    for (const auto& [name, text] : files) create_file(folder / name, text, made);
  } catch (...) {
    std::error_code ignored;
    for (const fs::path& path : made | std::views::reverse) fs::remove(path, ignored);
    throw;
  }
}

std::string next_commands(const fs::path& folder, const fs::path& home) {
  const std::vector<Names> commands{
      {"cd", folder},
      {"cmake", "-S", ".", "-B", "build", "-DCMAKE_PREFIX_PATH=" + home.string()},
      {"cmake", "--build", "build"},
      {"ctest", "--test-dir", "build"},
      {own_program(), "run", "test/pipeline.yaml", "--plugin-dir", "build/plugins"}};
  std::string text;
  for (const Names& words : commands) text += "  " + Command{.arguments = words}.shell_line() + "\n";
  return text;
}

}  // namespace

int command_new_plugin(const Engine& engine) {
  const Arguments& arguments = engine.arguments();
  if (arguments.operand.empty()) throw UsageError("DIR is empty", "write '.' for the current folder");
  std::error_code error;
  fs::path folder = fs::weakly_canonical(fs::absolute(arguments.operand), error);
  if (error) throw UsageError("cannot use " + quote(arguments.operand) + ": " + error.message());
  if (!folder.has_filename()) folder = folder.parent_path();

  const Language language = choose_language(arguments.language);
  const std::string name = choose_stage_name(engine, folder);
  const Files files = fill_templates(engine.environment().home, language, name);
  refuse_to_overwrite(folder, files);
  create_files(folder, files);
  print(concat("Wrote a plugin with the stage ", quote(name), ". To build, test and run it:\n",
               next_commands(folder, engine.environment().home)));
  return 0;
}

}  // namespace oxide::core
