// When an address is aligned, in terms of the kernel's parameters. Those are the same in every thread, so a
// test of them never divides a warp, as one of the address itself could.
#pragma once

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/IRBuilder.h>

#include <optional>

namespace oxide::llvm_emit {

/// Parameters that must be multiples of powers of two.
class AlignmentTest {
 public:
  /// One that makes `address` a multiple of `align` wherever it is computed.
  static std::optional<AlignmentTest> of(const llvm::SCEV* address, llvm::Align align,
                                         llvm::ScalarEvolution& evolution);

  bool always_passes() const { return zero_bits_.empty(); }
  void require(llvm::Argument& parameter, unsigned zero_bits);
  void require(const AlignmentTest& other);
  llvm::Value* emit(llvm::IRBuilder<>& builder) const;

 private:
  llvm::SmallMapVector<llvm::Argument*, unsigned, 4> zero_bits_;
};

}  // namespace oxide::llvm_emit
