// Any text gives either a ptx::Error or a module that keeps the promises of syntax.hpp.
#include <cstdlib>

#include "ptx/syntax.hpp"

namespace {

using namespace oxide::emulator::ptx;

void require(bool holds) {
  if (!holds) std::abort();
}

void check(const Variable& variable) {
  require((variable.align & (variable.align - 1)) == 0);
  std::uint64_t bytes = 0;
  require(!__builtin_mul_overflow(variable.count, variable.lanes * bytes_of(variable.type), &bytes));
  std::uint64_t next = 0;
  for (const Initial& initial : variable.initializer) {
    require(initial.index >= next && initial.index < variable.count * variable.lanes);
    next = initial.index + 1;
  }
}

void check(const Function& function) {
  for (const Variable& result : function.results) check(result);
  for (const Variable& parameter : function.parameters) check(parameter);
  int depth = 0;
  for (const Statement& statement : function.body) {
    if (const auto* variable = std::get_if<Variable>(&statement)) check(*variable);
    depth += std::holds_alternative<OpenScope>(statement) - std::holds_alternative<CloseScope>(statement);
    require(depth >= 0);
  }
  require(depth == 0);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    const Module module = parse({reinterpret_cast<const char*>(data), size});
    for (const Variable& variable : module.variables) check(variable);
    for (const Function& function : module.functions) check(function);
  } catch (const Error& error) {
    require(std::string_view(error.what()).starts_with("line "));
  }
  return 0;
}
