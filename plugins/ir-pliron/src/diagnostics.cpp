#include "diagnostics.hpp"

#include <algorithm>
#include <oxide/support/excerpt.hpp>
#include <oxide/support/text.hpp>
#include <set>

#include "std_services.hpp"

namespace oxide::mir {
namespace {

using Step = Rejection::Step;

mlir::FileLineColLoc place_of(const Step& step) {
  return mlir::dyn_cast<mlir::FileLineColLoc>(step.location);
}

// A rejection, as its user should see it.
struct Complaint : Rejection {
  mlir::FileLineColLoc blamed;
  std::string blamed_owner;
  bool in_std = false;
  /// A consequence of using something else in `std`, such as dropping what it returned.
  bool incidental = false;

  std::tuple<llvm::StringRef, unsigned, unsigned> position() const {
    if (!blamed) return {};
    return {blamed.getFilename(), blamed.getLine(), blamed.getColumn()};
  }
};

class Interpreter {
 public:
  explicit Interpreter(const Program& program) {
    for (const Node file : program.root().list("files")) {
      if (file.flag("user")) user_files_.insert(file["path"].text());
    }
    for (const Node function : program.root().list("functions")) {
      if (function["crate"].text() == "std") std_functions_.insert(function["name"].text());
    }
  }

  Complaint interpret(const Rejection& rejection) const {
    Complaint complaint{rejection};
    std::size_t after_blamed = 0;
    for (const auto [index, step] : llvm::enumerate(rejection.chain)) {
      const mlir::FileLineColLoc at = place_of(step);
      if (!at || (complaint.blamed && !user_files_.contains(at.getFilename().getValue()))) continue;
      complaint.blamed = at;
      complaint.blamed_owner = step.owner;
      after_blamed = index + 1;
    }
    stop_at_std(complaint, after_blamed);
    return complaint;
  }

 private:
  // What `std` is made of means nothing to its user.
  void stop_at_std(Complaint& complaint, std::size_t start) const {
    const auto is_std = [&](const Step& step) { return std_functions_.contains(step.owner); };
    const llvm::ArrayRef<Step> library = llvm::ArrayRef(complaint.chain).drop_front(start);
    const llvm::ArrayRef<Step> inside = library.drop_until(is_std);
    if (inside.empty()) return;
    const StdService* service = nullptr;
    for (const Step& step : inside) {
      if (service == nullptr && is_std(step)) service = find_std_service(step.owner);
    }
    complaint.in_std = true;
    complaint.incidental = library.front().owner.starts_with("core::ptr::drop_in_place") ||
                           (service != nullptr && service->incidental);
    complaint.help = service != nullptr ? std::string(service->help) : "it needs " + complaint.what;
    complaint.what = service != nullptr ? std::string(service->what) : concat('`', inside.front().owner, '`');
    complaint.chain.erase(complaint.chain.end() - std::ssize(inside) + 1, complaint.chain.end());
    Step& last = complaint.chain.back();
    last.location = mlir::UnknownLoc::get(last.location.getContext());
  }

  std::set<std::string_view> user_files_;
  std::set<std::string_view> std_functions_;
};

std::string without_kernel_prefix(std::string name) {
  constexpr std::string_view prefix = "cuda_oxide_kernel_";
  if (const std::size_t start = name.find(prefix); start != std::string::npos)
    name.erase(start, prefix.size());
  return name;
}

std::string call_chain(const Rejection& rejection) {
  std::string text = "note: the kernel reaches it through\n";
  std::string previous;
  for (const Step& step : rejection.chain) {
    // `#[kernel]` wraps the user's function in one of the same name.
    const std::string name = without_kernel_prefix(step.owner);
    if (name == previous) text.erase(text.rfind('\n', text.size() - 2) + 1);
    previous = name;
    text += concat("        `", name, '`');
    if (const auto at = place_of(step))
      text += concat(" at ", at.getFilename().str(), ':', at.getLine(), ':', at.getColumn());
    text += '\n';
  }
  return text;
}

// One use of `std` fails in many places, and for several reasons.
void drop_repeats_in_std(std::vector<Complaint>& complaints) {
  if (llvm::any_of(complaints, [](const Complaint& each) { return each.in_std && !each.incidental; }))
    std::erase_if(complaints, [](const Complaint& each) { return each.incidental; });
  std::set<std::pair<llvm::StringRef, unsigned>> lines;
  std::set<std::pair<std::string, std::string>> uses;
  std::vector<Complaint> kept;
  for (Complaint& each : complaints) {
    const auto [file, line, column] = each.position();
    if (!each.in_std ||
        (lines.emplace(file, line).second && uses.emplace(each.blamed_owner, each.what).second))
      kept.push_back(std::move(each));
  }
  complaints = std::move(kept);
}

}  // namespace

std::string render(const std::vector<Rejection>& rejections, const Program& program) {
  const Interpreter interpreter(program);
  std::vector<Complaint> complaints;
  complaints.reserve(rejections.size());
  // Not stable_sort, for which GCC 12's library gives Clang a warning.
  for (const Rejection& rejection : rejections) {
    Complaint next = interpreter.interpret(rejection);
    const auto place = std::ranges::upper_bound(complaints, next.position(), {}, &Complaint::position);
    complaints.insert(place, std::move(next));
  }
  drop_repeats_in_std(complaints);

  std::set<std::string> seen;
  std::string text;
  for (const Complaint& complaint : complaints) {
    const auto [file, line, column] = complaint.position();
    const std::string error = concat("error: ", complaint.what, " is not supported in a kernel\n",
                                     complaint.blamed ? source_excerpt(file.str(), line, column) : "");
    if (!seen.insert(error).second) continue;
    text += concat(error, call_chain(complaint),
                   complaint.help.empty() ? "" : "help: " + complaint.help + "\n", '\n');
  }
  return text;
}

}  // namespace oxide::mir
