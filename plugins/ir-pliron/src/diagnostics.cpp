#include "diagnostics.hpp"

#include <fstream>
#include <oxide/support/text.hpp>
#include <set>

namespace oxide::mir {
namespace {

std::string position(mlir::FileLineColLoc at) {
  return concat(at.getFilename().str(), ':', at.getLine(), ':', at.getColumn());
}

std::string excerpt(mlir::FileLineColLoc at) {
  std::ifstream file(at.getFilename().str());
  std::string line;
  for (unsigned i = 0; i < at.getLine() && file; ++i) std::getline(file, line);
  const std::string number = std::to_string(at.getLine());
  const std::string gutter(number.size(), ' ');
  std::string heading = concat(gutter, "--> ", position(at), '\n');
  if (!file) return heading;

  // Columns count characters, and a tab above the caret must stay a tab.
  std::string indent;
  for (const char c : line) {
    if (indent.size() + 1 >= at.getColumn()) break;
    if ((c & 0xC0) != 0x80) indent += c == '\t' ? '\t' : ' ';
  }
  return concat(heading, gutter, " |\n", number, " | ", line, '\n', gutter, " | ", indent, "^\n");
}

std::string without_kernel_prefix(std::string name) {
  constexpr std::string_view prefix = "cuda_oxide_kernel_";
  if (const std::size_t start = name.find(prefix); start != std::string::npos)
    name.erase(start, prefix.size());
  return name;
}

std::string call_chain(const Rejection& rejection) {
  std::string text = "note: the kernel reaches it through\n";
  std::string previous;
  for (const Rejection::Step& step : rejection.chain) {
    // `#[kernel]` wraps the user's function in one of the same name.
    const std::string name = without_kernel_prefix(step.owner);
    if (name == previous) text.erase(text.rfind('\n', text.size() - 2) + 1);
    previous = name;
    const auto at = mlir::dyn_cast<mlir::FileLineColLoc>(step.location);
    text += concat("        `", name, '`', at ? " at " + position(at) : "", '\n');
  }
  return text;
}

}  // namespace

std::string render(const std::vector<Rejection>& rejections, const Program& program) {
  std::set<std::string_view> user_files;
  for (const Node file : program.root().list("files")) {
    if (file.flag("user")) user_files.insert(file["path"].text());
  }
  std::set<std::string> seen;
  std::string text;
  for (const Rejection& rejection : rejections) {
    mlir::FileLineColLoc blamed;
    for (const Rejection::Step& step : rejection.chain) {
      const auto at = mlir::dyn_cast<mlir::FileLineColLoc>(step.location);
      if (at && (!blamed || user_files.contains(at.getFilename().getValue()))) blamed = at;
    }
    const std::string error =
        concat("error: ", rejection.what, " is not supported in a kernel\n", blamed ? excerpt(blamed) : "");
    if (seen.insert(error).second) text += concat(error, call_chain(rejection), '\n');
  }
  return text;
}

}  // namespace oxide::mir
