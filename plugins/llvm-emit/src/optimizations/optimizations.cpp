#include "optimizations/optimizations.hpp"

namespace oxide::llvm_emit {

const std::vector<Optimization>& optimizations() {
  static const std::vector<Optimization> all{};
  return all;
}

}  // namespace oxide::llvm_emit
