#include "join.hpp"

#include <algorithm>
#include <map>
#include <oxide/plugin.hpp>
#include <oxide/ptx_text/line_tables.hpp>
#include <oxide/ptx_text/module.hpp>
#include <oxide/support/text.hpp>

namespace oxide::ptx_pick {
namespace {

using ptx_text::Item;
using ptx_text::Module;
using Kind = Item::Kind;
using Names = std::set<std::string>;

// Every name of dynamic shared memory stands for its start, so each part keeps its own, with its alignment.
bool is_defined_elsewhere(const Item& found) {
  return found.linkage == ".extern" && found.directive != ".shared";
}

class Joiner {
 public:
  Joiner(const std::vector<Part>& parts, const Names& common) : parts_(parts), common_(common) {
    for (const Part& part : parts) add(part, ptx_text::read_module(part.ptx));
  }

  std::string text() const {
    return concat(comments_, ".version ", version_, "\n.target ", target_, "\n.address_size 64\n", code_,
                  "\n", line_tables_);
  }

 private:
  void add(const Part& part, const Module& module) {
    add_header(part, module);
    const Names used = used_symbols(part, module);
    const std::string suffix = &part == parts_.data() ? "" : unused_suffix();
    std::map<std::string, std::string> renamed;
    for (const std::string& name : used) {
      const Item& item = *module.find(name);
      if (item.is_kernel()) continue;
      if (common_.contains(name) || is_defined_elsewhere(item)) {
        written_.insert(name);
      } else {
        renamed[name] = name + suffix;
      }
    }
    // Each part declares its symbols before it uses them, so its order stays.
    for (const Item& item : module.items) {
      const auto shifted = [&] { return ptx_text::shift_line_tables(item, files_, suffix); };
      if (item.kind == Kind::file || ptx_text::holds_function_names(item)) {
        line_tables_ += shifted() + "\n";
      } else if (item.kind == Kind::other || (!item.names.empty() && used.contains(item.names[0]))) {
        code_ += "\n" + ptx_text::rename_symbols(shifted(), renamed) + "\n";
      }
    }
    files_ += ptx_text::last_file(module);
  }

  void add_header(const Part& part, const Module& module) {
    if (!part.kernels.empty()) comments_ += concat("// ", part.name, ": ", join(part.kernels, ", "), "\n");
    const std::string version = module.header(".version");
    if (std::pair(version.size(), version) > std::pair(version_.size(), version_)) version_ = version;
    const std::string target = module.header(".target");
    if (!target_.empty() && target != target_)
      throw Error(concat("the PTX of ", part.name, " is for ", target, ", and the rest for ", target_));
    target_ = target;
  }

  // What the part must bring: its roots and all that they name, up to what an earlier part has written.
  Names used_symbols(const Part& part, const Module& module) const {
    std::map<std::string, std::vector<std::string>> references;
    std::vector<std::string> pending = part.kernels;
    for (const Item& item : module.items) {
      if (item.names.size() > 1 || item.kind == Kind::alias)
        throw Error(concat("cannot take apart the declaration of `", item.names[0], "` from ", part.name));
      if (item.names.empty()) continue;
      std::ranges::copy(item.references, std::back_inserter(references[item.names[0]]));
      const bool is_export = item.kind == Kind::function && !item.is_kernel() && item.linkage == ".visible";
      if (common_.contains(item.names[0]) || (is_export && &part == parts_.data()))
        pending.push_back(item.names[0]);
    }
    Names used;
    const auto follow = [&] {
      while (!pending.empty()) {
        const std::string name = std::move(pending.back());
        pending.pop_back();
        if (!references.contains(name)) throw Error(concat("the PTX of ", part.name, " has no `", name, "`"));
        const bool is_written =
            written_.contains(name) && (common_.contains(name) || is_defined_elsewhere(*module.find(name)));
        if (!is_written && used.insert(name).second)
          std::ranges::copy(references[name], std::back_inserter(pending));
      }
    };
    follow();
    // Nothing names the variable with which a backend keeps ptxas from crashing on recursive functions.
    const auto is_used = [&](const std::string& name) { return used.contains(name); };
    for (const Item& item : module.items) {
      if (item.kind == Kind::variable && item.linkage == ".weak" &&
          std::ranges::any_of(item.references, is_used))
        pending.push_back(item.names[0]);
    }
    follow();
    for (const Item& item : module.items) {
      if (item.is_kernel() && is_used(item.names[0]) && std::ranges::count(part.kernels, item.names[0]) == 0)
        throw Error(
            concat("the code from ", part.name, " names the kernel `", item.names[0], "` of another"));
    }
    return used;
  }

  std::string unused_suffix() {
    for (;;) {
      const std::string suffix = concat("$pick", ++suffixes_);
      if (std::ranges::none_of(parts_,
                               [&](const Part& it) { return it.ptx.find(suffix) != std::string::npos; }))
        return suffix;
    }
  }

  const std::vector<Part>& parts_;
  const Names& common_;
  Names written_;  ///< The common variables and external declarations so far.
  int suffixes_ = 0;
  std::uint64_t files_ = 0;
  std::string comments_;
  std::string version_;
  std::string target_;
  std::string code_;
  std::string line_tables_;
};

}  // namespace

std::string join_parts(const std::vector<Part>& parts, const std::set<std::string>& common) {
  return Joiner(parts, common).text();
}

}  // namespace oxide::ptx_pick
