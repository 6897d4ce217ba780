// The directives that carry debug information.
#pragma once

#include <tuple>

#include "ptx/lexer.hpp"
#include "ptx/syntax.hpp"

namespace oxide::emulator::ptx {

/// Each of these starts after its directive's name.
void parse_file(Lexer& lexer, Module& module);
void skip_section(Lexer& lexer);

/// Follows the `.loc` directives of one function.
class Locations {
 public:
  void parse_loc(Lexer& lexer);
  /// As Instruction::source.
  const std::vector<SourceLine>& current() const { return current_; }

 private:
  std::vector<SourceLine> current_;
  /// `inlined_at` names only the caller. The last `.loc` of that place says where it was inlined in turn.
  std::map<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>, std::vector<SourceLine>> chains_;
};

}  // namespace oxide::emulator::ptx
