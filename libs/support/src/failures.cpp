#include "oxide/support/failures.hpp"

#include <elf.h>

#include <algorithm>
#include <cstring>
#include <fstream>

#include "oxide/support/files.hpp"
#include "oxide/support/json.hpp"
#include "oxide/support/text.hpp"

namespace oxide {
namespace {

namespace fs = std::filesystem;

// Without output paths, so that repeating a failure replaces no file of the user's.
json::value to_json(const Value& value) {
  if (value.is_scalar()) return json::value(value.text());
  json::array list;
  json::object map;
  for (const Value& item : value.items()) {
    if (item.raw()->type == OXIDE_TYPE_OUTPUT_PATH) continue;
    if (value.is_list()) {
      list.push_back(to_json(item));
    } else {
      map[item.key()] = to_json(item);
    }
  }
  return value.is_list() ? json::value(std::move(list)) : json::value(std::move(map));
}

// So that the engine finds no `${reference}` in it.
std::string config_text(const json::value& config) {
  std::string text = pretty_json(config);
  for (std::size_t at = text.find("${"); at != std::string::npos; at = text.find("${", at + 3))
    text.insert(at, "$");
  return text;
}

}  // namespace

std::string repeat_by_script(const Context& context, const Command& command) {
  if (context.work_dir().empty()) return command.shell_line();
  const fs::path script = context.work_dir() / "repeat.sh";
  try {
    write_file(script, command.shell_line() + "\n");
  } catch (const Error&) {
    return command.shell_line();  // The disk may be full.
  }
  return Command{.arguments = {"sh", script}}.shell_line();
}

Command repeat_stage(const Context& context, const std::string& use) {
  json::object stages;
  json::object sources;
  for (const Artifact& input : context.inputs()) {
    json::object with{{"path", input.path.string()}, {"kind", input.kind}};
    if (!input.manifest.empty()) with["manifest"] = input.manifest.string();
    const std::string name = concat(context.label(), "-input-", stages.size() + 1);
    stages[name] = {{"use", "file"}, {"with", with}};
    sources[name] = name;
  }
  json::object stage{{"use", use}, {"with", to_json(context.options())}};
  if (!sources.empty()) stage["from"] = sources;
  stages[context.label()] = stage;
  const fs::path config = context.work_dir() / "repeat.yaml";
  write_file(config, config_text({{"version", 1}, {"stages", stages}}));
  return {.arguments = {context.home_dir() / "bin/oxide-pipeline", "run", config, "--out",
                        context.work_dir() / "repeated"}};
}

Error with_repeat(const Error& error, const Command& command) {
  const std::string_view text = error.what();
  return Error(concat(text, text.ends_with('\n') ? "" : "\n", "to repeat it: ", command.shell_line()),
               error.fix());
}

bool is_cut_short(const fs::path& binary) {
  if (!fs::is_regular_file(binary)) return false;
  const std::uintmax_t size = fs::file_size(binary);
  Elf64_Ehdr header{};
  std::ifstream(binary, std::ios::binary).read(reinterpret_cast<char*>(&header), sizeof header);
  if (std::memcmp(header.e_ident, ELFMAG, std::min<std::size_t>(size, SELFMAG)) != 0) return false;
  if (header.e_ident[EI_CLASS] == ELFCLASS32 || header.e_ident[EI_DATA] == ELFDATA2MSB) return false;
  return size < std::max({sizeof header, header.e_phoff + (std::size_t{header.e_phnum} * header.e_phentsize),
                          header.e_shoff + (std::size_t{header.e_shnum} * header.e_shentsize)});
}

}  // namespace oxide
