#include "optimizations/optimizations.hpp"

#include "optimizations/loop_shapes.hpp"
#include "optimizations/read_only_parameters.hpp"

namespace oxide::llvm_emit {

const std::vector<Optimization>& optimizations() {
  static const std::vector<Optimization> all{
      {"loop_shapes", "Make plain counted loops of those that come from iterators.", schedule_loop_shapes},
      {"read_only_parameters", "Take a `&T` that a kernel only reads to be unaliased and unchanging.",
       schedule_read_only_parameters},
  };
  return all;
}

}  // namespace oxide::llvm_emit
