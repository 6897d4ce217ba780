#include "oxide/backend/ptx.hpp"

#include <llvm/ADT/StringExtras.h>

#include <oxide/plugin.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/process.hpp>
#include <oxide/support/text.hpp>

#include "source_marks.hpp"

#include "oxide/backend/module.hpp"

namespace oxide::backend {
namespace {

using llvm::StringRef;

// Every PTX ISA version from the first with sm_75 to that of CUDA 13.0.
constexpr int versions[] = {63, 64, 65, 70, 71, 72, 73, 74, 75, 76, 77,
                            78, 80, 81, 82, 83, 84, 85, 86, 87, 88, 90};

llvm::SmallVector<StringRef> words_of(StringRef line) {
  llvm::SmallVector<StringRef> words;
  llvm::SplitString(line.split("//").first, words, " \t(),;{}");
  return words;
}

// The name that a `.func` or `.entry` line declares, or "".
StringRef declared_function(StringRef line) {
  const auto words = words_of(line);
  if (!llvm::is_contained(words, ".func") && !llvm::is_contained(words, ".entry")) return "";
  StringRef rest = line.split(llvm::is_contained(words, ".func") ? ".func" : ".entry").second.ltrim();
  if (rest.starts_with("(")) rest = rest.split(')').second;
  const auto names = words_of(rest);
  return names.empty() ? "" : names[0];
}

std::string with_version(const std::string& ptx, int version) {
  const std::size_t start = ptx.find("\n.version ");
  if (start == std::string::npos) throw Error("the backend wrote PTX with no `.version`");
  const std::size_t end = ptx.find('\n', start + 1);
  return concat(ptx.substr(0, start), "\n.version ", version / 10, ".", version % 10, ptx.substr(end));
}

// The highest version that ptxas's complaints ask for, or 0.
int requested_version(StringRef complaints) {
  int highest = 0;
  for (const StringRef line : llvm::split(complaints, '\n')) {
    StringRef number = line.split("requires PTX ISA .version ").second;
    int major = 0;
    int minor = 0;
    if (number.consumeInteger(10, major) || !number.consume_front(".") || number.consumeInteger(10, minor))
      continue;
    highest = std::max(highest, 10 * major + minor);
  }
  return highest;
}

}  // namespace

int first_ptx_version(const Arch& arch) {
  if (arch.level == 88 || arch.level == 110) return 90;
  if (arch.features == Arch::Features::family) return 88;
  switch (arch.level) {
    case 75: return 63;
    case 80: return 70;
    case 86: return 71;
    case 87: return 74;
    case 89: return 78;
    case 90: return arch.features == Arch::Features::chip ? 80 : 78;
    case 100: return 86;
    case 120: return 87;
    default: return 88;
  }
}

bool is_system_call(std::string_view symbol) {
  return symbol == "vprintf" || symbol == "malloc" || symbol == "free" || symbol == "__assertfail";
}

std::vector<std::string> check_defined(const std::string& ptx, const std::vector<std::string>& linkable) {
  std::vector<std::string> externals;
  std::vector<StringRef> undefined;
  StringRef caller;
  for (const StringRef line : llvm::split(ptx, '\n')) {
    const StringRef declared = declared_function(line);
    if (declared.empty()) {
      for (const StringRef word : words_of(line)) {
        if (caller.empty() || !llvm::is_contained(undefined, word)) continue;
        throw Error(concat("undefined symbol `", source_name(word), "`, in `", source_name(caller), "`"),
                    "the backend turned an operation that it lacks into this call; try the other backend");
      }
    } else if (!line.ltrim().starts_with(".extern")) {
      caller = declared;
    } else if (llvm::is_contained(linkable, declared)) {
      externals.push_back(declared.str());
    } else if (!is_system_call(declared)) {
      undefined.push_back(declared);
    }
  }
  return externals;
}

std::string with_lowest_version(const std::string& ptx, const Arch& arch, const std::filesystem::path& ptxas,
                                const std::filesystem::path& path) {
  // For a virtual architecture ptxas checks its input and generates nothing.
  const Command check{.arguments = {ptxas.string(), "-arch=" + arch.compute(), path.string()},
                      .folder = path.parent_path()};
  const SourceMarks marks(ptx);
  int needed = first_ptx_version(arch);
  Finished finished;
  for (const int version : versions) {
    if (version < needed && version != *std::rbegin(versions)) continue;
    std::string text = with_version(marks.ptx(), version);
    write_file(path, text);
    finished = run_command(check);
    if (finished.ok()) return text;
    needed = requested_version(finished.err);
  }
  if (const std::string explained = marks.explain(finished.err); !explained.empty()) {
    throw Error(concat("ptxas rejects the PTX:\n", explained, "to repeat it: ", check.shell_line()),
                "check the template, and that `arch` has the instructions it uses");
  }
  throw Error(
      concat("ptxas rejects the PTX:\n", finished.out, finished.err, "to repeat it: ", check.shell_line()),
      "check any inline PTX, and that `arch` has the instructions it uses");
}

}  // namespace oxide::backend
