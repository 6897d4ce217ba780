// Expanded here because llc would copy a long or variable length byte by byte, whatever the alignment.
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include "oxide/backend/expand.hpp"
#include "oxide/backend/module.hpp"

namespace oxide::backend {
namespace {

using Builder = llvm::IRBuilder<>;
using llvm::Value;

constexpr std::uint64_t widest_access = 8;
constexpr std::uint64_t most_unrolled_accesses = 32;
// libNVVM would unroll even thousands of turns fully, and take minutes over the result.
constexpr std::uint64_t long_loop_turns = 64;
constexpr unsigned long_loop_unrolling = 8;

// A variable of bytes may as well be aligned for the widest access.
llvm::Align alignment(Value* pointer, llvm::MaybeAlign stated, const llvm::DataLayout& layout) {
  if (!llvm::isa<llvm::AllocaInst>(pointer)) return stated.valueOrOne();
  return std::max(stated.valueOrOne(),
                  llvm::getOrEnforceKnownAlignment(pointer, llvm::Align(widest_access), layout));
}

void limit_unrolling(llvm::Instruction& latch) {
  Builder b(&latch);
  llvm::LLVMContext& context = b.getContext();
  llvm::Metadata* count = llvm::ConstantAsMetadata::get(b.getInt32(long_loop_unrolling));
  llvm::MDNode* loop = llvm::MDNode::getDistinct(
      context,
      {nullptr, llvm::MDNode::get(context, {llvm::MDString::get(context, "llvm.loop.unroll.count"), count})});
  loop->replaceOperandWith(0, loop);
  latch.setMetadata(llvm::LLVMContext::MD_loop, loop);
}

class Expansion {
 public:
  explicit Expansion(llvm::MemIntrinsic& call)
      : call_(call), transfer_(llvm::dyn_cast<llvm::MemTransferInst>(&call)) {
    const llvm::DataLayout& layout = call.getDataLayout();
    align_ = alignment(call.getRawDest(), call.getDestAlign(), layout);
    if (transfer_ != nullptr)
      align_ = std::min(align_, alignment(transfer_->getRawSource(), transfer_->getSourceAlign(), layout));
    word_ = std::min(align_.value(), widest_access);
  }

  void write() {
    const auto* length = llvm::dyn_cast<llvm::ConstantInt>(call_.getLength());
    if (length != nullptr && length->getZExtValue() <= word_ * most_unrolled_accesses) {
      write_unrolled(length->getZExtValue());
    } else if (llvm::isa<llvm::MemMoveInst>(call_)) {
      write_both_directions();
    } else {
      write_loop(&call_, false);
    }
  }

 private:
  Value* fetch(Builder& b, Value* offset, std::uint64_t size, llvm::Align align) const {
    llvm::IntegerType* type = b.getIntNTy(8 * size);
    if (transfer_ != nullptr) {
      return b.CreateAlignedLoad(type, b.CreateInBoundsPtrAdd(transfer_->getRawSource(), offset), align,
                                 call_.isVolatile());
    }
    Value* byte = b.CreateZExt(llvm::cast<llvm::MemSetInst>(call_).getValue(), type);
    return b.CreateMul(byte, b.getInt(llvm::APInt::getSplat(8 * size, llvm::APInt(8, 1))));
  }

  void store(Builder& b, Value* value, Value* offset, llvm::Align align) const {
    b.CreateAlignedStore(value, b.CreateInBoundsPtrAdd(call_.getRawDest(), offset), align,
                         call_.isVolatile());
  }

  void move(Builder& b, Value* offset, std::uint64_t size) const {
    store(b, fetch(b, offset, size, llvm::Align(size)), offset, llvm::Align(size));
  }

  // Every load comes first: the ranges may overlap, and neighbouring accesses can then be merged.
  void write_unrolled(std::uint64_t length) const {
    Builder b(&call_);
    llvm::SmallVector<std::pair<std::uint64_t, Value*>> pieces;
    for (std::uint64_t offset = 0, size = word_; offset < length; offset += size) {
      while (size > length - offset) size /= 2;
      pieces.emplace_back(offset, fetch(b, b.getInt64(offset), size, llvm::commonAlignment(align_, offset)));
    }
    for (const auto& [offset, value] : pieces) {
      store(b, value, b.getInt64(offset), llvm::commonAlignment(align_, offset));
    }
  }

  void write_both_directions() const {
    Builder b(&call_);
    Value* source = b.CreateAddrSpaceCast(transfer_->getRawSource(), b.getPtrTy());
    Value* backward = b.CreateICmpULT(source, b.CreateAddrSpaceCast(call_.getRawDest(), b.getPtrTy()));
    llvm::Instruction* backward_end = nullptr;
    llvm::Instruction* forward_end = nullptr;
    llvm::SplitBlockAndInsertIfThenElse(backward, call_.getIterator(), &backward_end, &forward_end);
    write_loop(backward_end, true);
    write_loop(forward_end, false);
  }

  // Whole words, and then one smaller access for each low bit of the length; or all that in reverse.
  void write_loop(llvm::Instruction* before, bool backward) const {
    Builder b(before);
    Value* length = b.CreateZExtOrTrunc(call_.getLength(), b.getInt64Ty());
    llvm::SmallVector<std::uint64_t> sizes;
    for (std::uint64_t size = word_; size > 0; size /= 2) sizes.push_back(size);
    if (backward) std::ranges::reverse(sizes);
    for (const std::uint64_t size : sizes) {
      b.SetInsertPoint(before);
      Value* share = size == word_ ? b.CreateLShr(length, llvm::Log2_64(size)) : b.CreateAnd(length, size);
      const auto* known = llvm::dyn_cast<llvm::ConstantInt>(share);
      if (known != nullptr && known->isZero()) continue;
      if (known == nullptr) {
        b.SetInsertPoint(
            llvm::SplitBlockAndInsertIfThen(b.CreateIsNotNull(share), before->getIterator(), false));
      }
      if (size == word_) {
        write_words(b, share, backward);
      } else {
        move(b, b.CreateAnd(length, ~(2 * size - 1)), size);
      }
    }
  }

  void write_words(Builder& b, Value* count, bool backward) const {
    auto [body, index] = llvm::SplitBlockAndInsertSimpleForLoop(count, b.GetInsertPoint());
    b.SetInsertPoint(body);
    b.SetCurrentDebugLocation(call_.getDebugLoc());
    const auto* turns = llvm::dyn_cast<llvm::ConstantInt>(count);
    if (turns != nullptr && turns->getZExtValue() > long_loop_turns)
      limit_unrolling(*body->getParent()->getTerminator());
    if (backward) index = b.CreateSub(b.CreateSub(count, b.getInt64(1)), index);
    move(b, b.CreateShl(index, llvm::Log2_64(word_)), word_);
  }

  llvm::MemIntrinsic& call_;
  llvm::MemTransferInst* transfer_;  ///< Null for memset.
  llvm::Align align_;
  std::uint64_t word_ = 1;
};

}  // namespace

void expand_memory_intrinsics(llvm::Module& module) {
  for (llvm::MemIntrinsic* call : instructions_of<llvm::MemIntrinsic>(module)) {
    Expansion(*call).write();
    call->eraseFromParent();
  }
}

}  // namespace oxide::backend
