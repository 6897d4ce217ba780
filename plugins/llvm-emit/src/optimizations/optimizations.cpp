#include "optimizations/optimizations.hpp"

#include "optimizations/loop_shapes.hpp"

namespace oxide::llvm_emit {

const std::vector<Optimization>& optimizations() {
  static const std::vector<Optimization> all{
      {"loop_shapes", "Make plain counted loops of those that come from iterators.", schedule_loop_shapes},
  };
  return all;
}

}  // namespace oxide::llvm_emit
