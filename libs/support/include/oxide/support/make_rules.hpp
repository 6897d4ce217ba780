// The list of inputs that a compiler writes for Make.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace oxide {

struct MakeInputs {
  /// The prerequisites of every rule, as written: they may be relative.
  std::set<std::string> files;
  /// From rustc's comments `# env-dep:NAME=VALUE`.
  std::set<std::string> variables;
};

MakeInputs parse_make_rules(std::string_view text);

}  // namespace oxide
