#include "optimizations/alignment.hpp"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>

#include <oxide/backend/module.hpp>

namespace oxide::llvm_emit {
namespace {

using llvm::SCEV;

bool is_of_parameters(const SCEV* value) {
  return !llvm::SCEVExprContains(value, [](const SCEV* part) {
    const auto* unknown = llvm::dyn_cast<llvm::SCEVUnknown>(part);
    return unknown != nullptr && !llvm::isa<llvm::Argument>(unknown->getValue());
  });
}

// The low bits of a sum, a product or a cast depend only on its operands' low bits, even if it wraps.
class Search {
 public:
  explicit Search(llvm::ScalarEvolution& evolution) : evolution_(evolution) {}

  /// Adds to `test` what clears the low `bits` of `value`. On failure `test` is of no use.
  bool clear(const SCEV* value, unsigned bits, AlignmentTest& test) {
    if (evolution_.getMinTrailingZeros(value) >= bits) return true;
    if (++steps_ > most_steps || llvm::isa<llvm::SCEVConstant, llvm::SCEVUDivExpr>(value)) return false;
    if (const auto* product = llvm::dyn_cast<llvm::SCEVMulExpr>(value)) return clear(*product, bits, test);
    if (const auto* unknown = llvm::dyn_cast<llvm::SCEVUnknown>(value))
      return clear(*unknown->getValue(), bits, test);
    return !value->operands().empty() &&
           llvm::all_of(value->operands(), [&](const SCEV* operand) { return clear(operand, bits, test); });
  }

 private:
  static constexpr unsigned most_steps = 200;

  // One factor must make up for what the others lack. A parameter, such as a row's length, is the best guess.
  bool clear(const llvm::SCEVMulExpr& product, unsigned bits, AlignmentTest& test) {
    llvm::SmallVector<const SCEV*> factors = llvm::filter_to_vector(product.operands(), is_of_parameters);
    llvm::append_range(factors, llvm::make_filter_range(product.operands(), std::not_fn(is_of_parameters)));
    unsigned known = 0;
    for (const SCEV* factor : factors) known += evolution_.getMinTrailingZeros(factor);
    if (known >= bits) return true;
    for (const SCEV* factor : factors) {
      AlignmentTest trial = test;
      if (!clear(factor, bits - known + evolution_.getMinTrailingZeros(factor), trial)) continue;
      test = trial;
      return true;
    }
    return false;
  }

  bool clear(llvm::Value& value, unsigned bits, AlignmentTest& test) {
    if (auto* parameter = llvm::dyn_cast<llvm::Argument>(&value)) {
      if (!backend::is_kernel(*parameter->getParent()) ||
          !parameter->hasAttribute(llvm::Attribute::NoUndef) || parameter->hasByValAttr())
        return false;
      test.require(*parameter, bits);
      return true;
    }
    if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(value.stripPointerCasts()))
      return llvm::Log2(variable->getAlign().valueOrOne()) >= bits;
    const auto in_operand = [&](llvm::Value* operand) {
      return clear(evolution_.getSCEV(operand), bits, test);
    };
    if (auto* choice = llvm::dyn_cast<llvm::SelectInst>(&value))
      return in_operand(choice->getTrueValue()) && in_operand(choice->getFalseValue());
    auto* merge = llvm::dyn_cast<llvm::PHINode>(&value);
    if (merge == nullptr) return false;
    // By induction: it holds for this value if it held for the one before.
    if (const auto [assumed, is_new] = assumed_.try_emplace(merge, bits); !is_new)
      return assumed->second >= bits;
    const bool holds = llvm::all_of(merge->incoming_values(), in_operand);
    assumed_.erase(merge);
    return holds;
  }

  llvm::ScalarEvolution& evolution_;
  llvm::SmallDenseMap<llvm::PHINode*, unsigned> assumed_;
  unsigned steps_ = 0;
};

}  // namespace

std::optional<AlignmentTest> AlignmentTest::of(const SCEV* address, llvm::Align align,
                                               llvm::ScalarEvolution& evolution) {
  AlignmentTest test;
  if (!Search(evolution).clear(address, llvm::Log2(align), test)) return std::nullopt;
  return test;
}

void AlignmentTest::require(llvm::Argument& parameter, unsigned zero_bits) {
  unsigned& required = zero_bits_[&parameter];
  required = std::max(required, zero_bits);
}

void AlignmentTest::require(const AlignmentTest& other) {
  for (const auto& [parameter, bits] : other.zero_bits_) require(*parameter, bits);
}

llvm::Value* AlignmentTest::emit(llvm::IRBuilder<>& builder) const {
  llvm::Value* stray = nullptr;
  for (const auto& [parameter, bits] : zero_bits_) {
    llvm::Value* whole = parameter;
    if (whole->getType()->isPointerTy()) whole = builder.CreatePtrToInt(whole, builder.getInt64Ty());
    llvm::Value* low =
        builder.CreateAnd(builder.CreateZExtOrTrunc(whole, builder.getInt32Ty()), (1U << bits) - 1);
    stray = stray != nullptr ? builder.CreateOr(stray, low) : low;
  }
  return stray != nullptr ? builder.CreateIsNull(stray) : builder.getTrue();
}

}  // namespace oxide::llvm_emit
