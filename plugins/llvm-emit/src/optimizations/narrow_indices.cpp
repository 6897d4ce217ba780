// A GPU has 32-bit registers. One instruction adds a product of two of them to an address, and an access adds
// a constant for free.
#include "optimizations/narrow_indices.hpp"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Utils/Local.h>

#include "optimizations/optimizations.hpp"
#include "optimizations/polynomial.hpp"
#include "optimizations/ranges.hpp"

namespace oxide::llvm_emit {
namespace {

llvm::PreservedAnalyses kept_blocks(bool changed) {
  return changed ? llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>() : llvm::PreservedAnalyses::all();
}

// The addresses that one block has used so far.
class Neighbours {
 public:
  explicit Neighbours(const llvm::DataLayout& layout) : layout_(layout) {}

  /// The same address, from an earlier one if that is cheaper.
  llvm::Value* reach(llvm::Value* pointer, llvm::IRBuilder<>& builder) {
    Polynomial offset;
    llvm::Value* base = split(pointer, offset);
    if (llvm::all_of(offset.terms, [](const auto& term) { return term.first.empty(); })) return pointer;
    llvm::APInt field(64, 0);
    llvm::Value* start =
        pointer->stripAndAccumulateConstantOffsets(layout_, field, /*AllowNonInbounds=*/true);
    if (start->getType() != pointer->getType()) return pointer;
    std::vector<Address>& earlier = addresses_[base];
    if (llvm::any_of(earlier, [&](const Address& address) { return address.pointer == start; }))
      return pointer;
    for (const Address& address : earlier) {
      Polynomial distance = offset - address.offset;
      const std::uint64_t bytes = distance.take_constant();
      if (distance.terms.empty() && fits_access(bytes)) return step(address.pointer, bytes, builder);
    }
    if (earlier.size() == max_remembered) earlier.erase(earlier.begin());
    for (const Address& address : earlier) {
      Polynomial distance = offset - address.offset;
      const std::uint64_t bytes = distance.take_constant();
      if (address.is_derived || !is_stride(distance) || !fits_access(bytes)) continue;
      llvm::Value* row = builder.CreatePtrAdd(address.pointer, algebra_.expand(distance, builder));
      earlier.push_back({row, offset - Polynomial::constant(bytes), true});
      return step(row, bytes, builder);
    }
    earlier.push_back({start, offset - Polynomial::constant(field.getZExtValue()), false});
    return pointer;
  }

 private:
  struct Address {
    llvm::Value* pointer;
    Polynomial offset;
    bool is_derived;
  };

  static constexpr std::size_t max_remembered = 32;
  static constexpr unsigned max_steps = 8;

  static bool fits_access(std::uint64_t bytes) { return llvm::isInt<24>(static_cast<std::int64_t>(bytes)); }

  static bool is_stride(const Polynomial& distance) {
    if (distance.terms.size() != 1) return false;
    const auto& [product, coefficient] = *distance.terms.begin();
    return product.size() == 1 && llvm::isUInt<31>(coefficient);
  }

  static llvm::Value* step(llvm::Value* pointer, std::uint64_t bytes, llvm::IRBuilder<>& builder) {
    return bytes == 0 ? pointer : builder.CreatePtrAdd(pointer, builder.getInt64(bytes));
  }

  llvm::Value* split(llvm::Value* pointer, Polynomial& offset) {
    if (layout_.getIndexTypeSizeInBits(pointer->getType()) != 64) return pointer;
    for (unsigned steps = 0; steps < max_steps; ++steps) {
      auto* element = llvm::dyn_cast<llvm::GEPOperator>(pointer);
      llvm::SmallMapVector<llvm::Value*, llvm::APInt, 4> indices;
      llvm::APInt bytes(64, 0);
      if (element == nullptr || !element->collectOffset(layout_, 64, indices, bytes) ||
          !llvm::all_of(indices, [](const auto& index) { return index.first->getType()->isIntegerTy(64); }))
        break;
      offset.add(Polynomial::constant(bytes.getZExtValue()));
      for (const auto& [index, size] : indices) offset.add(algebra_.of(index), size.getZExtValue());
      pointer = element->getPointerOperand();
    }
    return pointer;
  }

  const llvm::DataLayout& layout_;
  Algebra algebra_;
  llvm::DenseMap<llvm::Value*, std::vector<Address>> addresses_;
};

struct ShareAddresses : llvm::PassInfoMixin<ShareAddresses> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& /*analyses*/) {
    llvm::SmallVector<llvm::WeakTrackingVH> unused;
    for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal(&function)) {
      Neighbours neighbours(function.getDataLayout());
      for (llvm::Instruction& access : *block) {
        if (!llvm::isa<llvm::LoadInst, llvm::StoreInst>(access)) continue;
        llvm::Use& address = access.getOperandUse(llvm::isa<llvm::StoreInst>(access) ? 1 : 0);
        llvm::IRBuilder<> builder(&access);
        llvm::Value* cheaper = neighbours.reach(address, builder);
        if (cheaper == address) continue;
        unused.emplace_back(address.get());
        address.set(cheaper);
      }
    }
    const bool changed = !unused.empty();
    llvm::RecursivelyDeleteTriviallyDeadInstructionsPermissive(unused);
    return kept_blocks(changed);
  }
};

enum class Fit {
  none,
  operands,  // Of a product that needs 64 bits.
  all,
};

Fit fit_of(llvm::Instruction& instruction, Ranges& ranges) {
  const auto fits_at = [&](llvm::Value* value, llvm::Instruction* place) {
    return value->getType()->isIntegerTy(64) && ranges.at(value, place).getUnsignedMax().isIntN(32);
  };
  const auto fits = [&](llvm::Value* value) { return fits_at(value, &instruction); };
  const auto all_if = [](bool condition) { return condition ? Fit::all : Fit::none; };
  switch (instruction.getOpcode()) {
    case llvm::Instruction::Mul:
      if (!llvm::all_of(instruction.operands(), fits)) return Fit::none;
      return fits(&instruction) ? Fit::all : Fit::operands;
    case llvm::Instruction::Shl:
    case llvm::Instruction::LShr: {
      const auto* amount = llvm::dyn_cast<llvm::ConstantInt>(instruction.getOperand(1));
      return all_if(amount != nullptr && amount->getValue().ult(32) && fits(instruction.getOperand(0)) &&
                    fits(&instruction));
    }
    case llvm::Instruction::Add:
    case llvm::Instruction::Sub:
    case llvm::Instruction::And:
    case llvm::Instruction::Or:
    case llvm::Instruction::Xor: return all_if(fits(&instruction));
    case llvm::Instruction::UDiv:
    case llvm::Instruction::URem:
    case llvm::Instruction::ICmp:
    case llvm::Instruction::UIToFP: return all_if(llvm::all_of(instruction.operands(), fits));
    case llvm::Instruction::PHI:
      // A counter whose last step may pass 2^32 stays whole, so that the backends still see it as one.
      return all_if(llvm::all_of(instruction.operands(), [&](llvm::Value* incoming) {
        auto* source = llvm::dyn_cast<llvm::Instruction>(incoming);
        return fits_at(incoming, source != nullptr ? source : &instruction);
      }));
    default: return Fit::none;
  }
}

llvm::Value* low_half(llvm::Value* value, llvm::IRBuilder<>& builder) {
  if (auto* extension = llvm::dyn_cast<llvm::ZExtInst>(value)) value = extension->getOperand(0);
  return builder.CreateZExtOrTrunc(value, builder.getInt32Ty());
}

// Of the same type as `wide`.
llvm::Value* narrowed(llvm::Instruction& wide, Fit fit, bool keeps_flags) {
  llvm::IRBuilder<> builder(&wide);
  if (auto* phi = llvm::dyn_cast<llvm::PHINode>(&wide)) {
    llvm::PHINode* narrow = builder.CreatePHI(builder.getInt32Ty(), phi->getNumIncomingValues());
    for (llvm::BasicBlock* from : phi->blocks()) {
      builder.SetInsertPoint(from->getTerminator());
      const int seen = narrow->getBasicBlockIndex(from);
      narrow->addIncoming(
          seen >= 0 ? narrow->getIncomingValue(seen) : low_half(phi->getIncomingValueForBlock(from), builder),
          from);
    }
    builder.SetInsertPoint(phi->getParent()->getFirstInsertionPt());
    return builder.CreateZExt(narrow, wide.getType());
  }
  llvm::Value* left = low_half(wide.getOperand(0), builder);
  if (llvm::isa<llvm::UIToFPInst>(wide)) return builder.CreateUIToFP(left, wide.getType());
  llvm::Value* right = low_half(wide.getOperand(1), builder);
  if (const auto* compare = llvm::dyn_cast<llvm::ICmpInst>(&wide))
    return builder.CreateICmp(compare->getUnsignedPredicate(), left, right);
  if (fit == Fit::operands) {
    left = builder.CreateZExt(left, wide.getType());
    return builder.CreateMul(left, builder.CreateZExt(right, wide.getType()), "", /*HasNUW=*/true,
                             wide.hasNoSignedWrap());
  }
  auto* narrow = builder.Insert(
      llvm::BinaryOperator::Create(llvm::cast<llvm::BinaryOperator>(wide).getOpcode(), left, right));
  if (auto* bits = llvm::dyn_cast<llvm::PossiblyDisjointInst>(narrow))
    bits->setIsDisjoint(llvm::cast<llvm::PossiblyDisjointInst>(wide).isDisjoint());
  if (keeps_flags) narrow->setHasNoUnsignedWrap();
  return builder.CreateZExt(narrow, wide.getType());
}

struct NarrowArithmetic : llvm::PassInfoMixin<NarrowArithmetic> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
    struct Step {
      llvm::Instruction* wide;
      Fit fit;
      bool never_wraps;
    };
    Ranges ranges(function, analyses);
    std::vector<Step> steps;
    for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal(&function)) {
      for (llvm::Instruction& instruction : *block) {
        const Fit fit = fit_of(instruction, ranges);
        if (fit == Fit::none) continue;
        const bool never_wraps = llvm::isa<llvm::OverflowingBinaryOperator>(instruction) &&
                                 llvm::all_of(instruction.operands(), [&](llvm::Value* operand) {
                                   return ranges.at(operand, &instruction).getUnsignedMax().isIntN(32);
                                 });
        steps.push_back({&instruction, fit, never_wraps});
      }
    }
    if (!steps.empty()) analyses.invalidate(function, kept_blocks(true));
    for (const Step& step : steps) {
      step.wide->replaceAllUsesWith(narrowed(*step.wide, step.fit, step.never_wraps));
      step.wide->eraseFromParent();
    }
    return kept_blocks(!steps.empty());
  }
};

}  // namespace

void schedule_narrow_indices(llvm::PassBuilder& builder) {
  name_pass<ShareAddresses>(builder, "share-addresses");
  name_pass<NarrowArithmetic>(builder, "narrow-arithmetic");
  // After the last InstCombine, which would widen some of it again.
  builder.registerOptimizerLastEPCallback(
      [](llvm::ModulePassManager& last, llvm::OptimizationLevel, llvm::ThinOrFullLTOPhase phase) {
        if (phase != llvm::ThinOrFullLTOPhase::None) return;
        llvm::FunctionPassManager passes;
        passes.addPass(ShareAddresses());
        passes.addPass(NarrowArithmetic());
        passes.addPass(llvm::EarlyCSEPass());
        last.addPass(llvm::createModuleToFunctionPassAdaptor(std::move(passes)));
      });
}

}  // namespace oxide::llvm_emit
