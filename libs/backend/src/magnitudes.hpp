// How large and how small an f32 can be, judging by how it is computed.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Value.h>

#include <limits>

namespace oxide::backend {

/// Holds for a value unless it is NaN, whether or not products are fused and subnormals flushed.
struct Magnitude {
  double least = 0;
  double most = std::numeric_limits<double>::infinity();
  bool may_be_negative = true;  ///< -0 does not count.
};

class Magnitudes {
 public:
  Magnitude of(const llvm::Value* value) const { return of(value, 0); }
  void assume(const llvm::Value* value, const Magnitude& magnitude) { assumed_[value] = magnitude; }

 private:
  Magnitude of(const llvm::Value* value, unsigned depth) const;

  llvm::DenseMap<const llvm::Value*, Magnitude> assumed_;
};

}  // namespace oxide::backend
