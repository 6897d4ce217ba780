#include "oxide/backend/atomics.hpp"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

#include <oxide/support/text.hpp>

#include "oxide/backend/module.hpp"

namespace oxide::backend {
namespace {

using llvm::AtomicOrdering;
using llvm::AtomicRMWInst;
using llvm::Value;

unsigned space_of_object(const Value& object) {
  const unsigned declared = object.getType()->getPointerAddressSpace();
  if (declared != space::generic) return declared;
  if (llvm::isa<llvm::AllocaInst>(object)) return space::local;
  if (llvm::isa<llvm::GlobalVariable>(object)) return space::global;
  const auto* argument = llvm::dyn_cast<llvm::Argument>(&object);
  if (argument == nullptr) return space::generic;
  if (argument->hasByValAttr()) return space::local;
  return is_kernel(*argument->getParent()) ? space::global : space::generic;
}

// The one space that `pointer` can point into, or else generic.
unsigned infer_space(const Value* pointer) {
  const unsigned declared = pointer->getType()->getPointerAddressSpace();
  if (declared != space::generic) return declared;
  llvm::SmallVector<const Value*> objects;
  llvm::getUnderlyingObjects(pointer, objects, nullptr, /*MaxLookup=*/0);
  const auto spaces = llvm::map_range(objects, [](const Value* object) { return space_of_object(*object); });
  return !objects.empty() && llvm::all_equal(spaces) ? *spaces.begin() : space::generic;
}

std::string scope_of(const llvm::Instruction& atomic) {
  const llvm::StringRef name = *atomic.getContext().getSyncScopeName(*llvm::getAtomicSyncScopeID(&atomic));
  if (name.empty()) return ".sys";
  if (name == "device") return ".gpu";
  if (name == "cluster") return ".cluster";
  if (name == "block" || name == "singlethread") return ".cta";
  reject(atomic, concat("PTX has no atomic scope `", name.str(), "`"));
}

Value* emit_ptx(llvm::IRBuilder<>& builder, llvm::Type* result, const std::string& text,
                llvm::ArrayRef<Value*> operands = {}) {
  const auto constraint = [](const llvm::Type* type) {
    if (type->isIntegerTy(16)) return "h,";
    if (type->isIntegerTy(32)) return "r,";
    if (type->isFloatingPointTy()) return type->isFloatTy() ? "f," : "d,";
    return "l,";
  };
  std::string constraints = result->isVoidTy() ? "" : concat("=", constraint(result));
  llvm::SmallVector<llvm::Type*> types;
  for (const Value* operand : operands) {
    constraints += constraint(operand->getType());
    types.push_back(operand->getType());
  }
  auto* code = llvm::InlineAsm::get(llvm::FunctionType::get(result, types, false), text,
                                    constraints + "~{memory}", /*hasSideEffects=*/true);
  llvm::CallInst* call = builder.CreateCall(code, operands);
  call->setDoesNotThrow();
  return call;
}

// The operation and type of the `atom` that does `operation`, or "" if there is none.
std::string native_operation(AtomicRMWInst::BinOp operation, const llvm::Type* type, unsigned bits) {
  if (operation == AtomicRMWInst::FAdd && (type->isFloatTy() || type->isDoubleTy())) {
    return concat(".add.f", bits);
  }
  if (bits < 32) return "";
  switch (operation) {
    case AtomicRMWInst::Xchg: return concat(".exch.b", bits);
    case AtomicRMWInst::Add: return concat(".add.u", bits);
    case AtomicRMWInst::And: return concat(".and.b", bits);
    case AtomicRMWInst::Or: return concat(".or.b", bits);
    case AtomicRMWInst::Xor: return concat(".xor.b", bits);
    case AtomicRMWInst::Max: return concat(".max.s", bits);
    case AtomicRMWInst::Min: return concat(".min.s", bits);
    case AtomicRMWInst::UMax: return concat(".max.u", bits);
    case AtomicRMWInst::UMin: return concat(".min.u", bits);
    case AtomicRMWInst::UIncWrap: return bits == 32 ? ".inc.u32" : "";
    case AtomicRMWInst::UDecWrap: return bits == 32 ? ".dec.u32" : "";
    default: return "";
  }
}

// Writes the PTX for one atomic access to global, shared or generic memory, in front of it.
class AtomicWriter {
 public:
  AtomicWriter(llvm::Instruction& atomic, unsigned space)
      : atomic_(atomic), builder_(&atomic), space_(space), scope_(scope_of(atomic)) {}

  Value* write(llvm::LoadInst& load) {
    begin(load.getOrdering(), load.getType(), load.getAlign());
    return from_bits(load_bits(load.getPointerOperand(), bits_, acquires() ? ".acquire" : ".relaxed"));
  }

  Value* write(llvm::StoreInst& store) {
    begin(store.getOrdering(), store.getValueOperand()->getType(), store.getAlign());
    Value* value = builder_.CreateZExt(to_bits(store.getValueOperand()), register_type(bits_));
    return emit_ptx(builder_, builder_.getVoidTy(),
                    concat("st", qualifiers(releases() ? ".release" : ".relaxed"), ".b", bits_, " [$0], $1;"),
                    {address(store.getPointerOperand()), value});
  }

  Value* write(AtomicRMWInst& update) {
    begin(update.getOrdering(), update.getType(), update.getAlign());
    AtomicRMWInst::BinOp operation = update.getOperation();
    Value* operand = update.getValOperand();
    if (operation == AtomicRMWInst::Sub) {
      operation = AtomicRMWInst::Add;
      operand = builder_.CreateNeg(operand);
    } else if (operation == AtomicRMWInst::FSub) {
      operation = AtomicRMWInst::FAdd;
      operand = builder_.CreateFNeg(operand);
    }
    const std::string native = native_operation(operation, type_, bits_);
    if (native.empty()) {
      return update_in_loop(update.getPointerOperand(), [&](Value* old) {
        return llvm::buildAtomicRMWValue(operation, builder_, old, operand);
      });
    }
    if (operation != AtomicRMWInst::FAdd) operand = to_bits(operand);
    return from_bits(emit_ptx(builder_, operand->getType(),
                              concat("atom", qualifiers(update_semantics()), native, " $0, [$1], $2;"),
                              {address(update.getPointerOperand()), operand}));
  }

  Value* write(llvm::AtomicCmpXchgInst& exchange) {
    Value* expected = exchange.getCompareOperand();
    Value* desired = exchange.getNewValOperand();
    begin(exchange.getMergedOrdering(), expected->getType(), exchange.getAlign());
    const auto choose = [&](Value* old) {
      return builder_.CreateSelect(builder_.CreateICmpEQ(old, expected), desired, old);
    };
    Value* pointer = exchange.getPointerOperand();
    Value* old = bits_ < 32 ? update_in_loop(pointer, choose)
                            : from_bits(compare_and_swap(pointer, to_bits(expected), to_bits(desired)));
    Value* pair = builder_.CreateInsertValue(llvm::PoisonValue::get(exchange.getType()), old, 0);
    return builder_.CreateInsertValue(pair, builder_.CreateICmpEQ(old, expected), 1);
  }

 private:
  void begin(AtomicOrdering ordering, llvm::Type* type, llvm::Align align) {
    ordering_ = ordering;
    type_ = type;
    bits_ = atomic_.getDataLayout().getTypeSizeInBits(type);
    if (bits_ > 64) reject(atomic_, concat("an atomic of ", bits_, " bits is not supported"));
    if (align.value() * 8 < bits_) reject(atomic_, "an atomic must be aligned to its size");
    if (ordering == AtomicOrdering::SequentiallyConsistent) {
      emit_ptx(builder_, builder_.getVoidTy(), concat("fence.sc", scope_, ";"));
    }
  }

  bool acquires() const { return llvm::isAcquireOrStronger(ordering_); }
  bool releases() const { return llvm::isReleaseOrStronger(ordering_); }
  const char* update_semantics() const {
    if (acquires()) return releases() ? ".acq_rel" : ".acquire";
    return releases() ? ".release" : ".relaxed";
  }
  std::string qualifiers(const char* semantics) const {
    if (space_ == space::generic) return semantics + scope_;
    return semantics + scope_ + (space_ == space::shared ? ".shared" : ".global");
  }

  llvm::Type* register_type(unsigned bits) { return builder_.getIntNTy(std::max(bits, 16U)); }
  Value* to_bits(Value* value) { return builder_.CreateBitOrPointerCast(value, builder_.getIntNTy(bits_)); }
  Value* from_bits(Value* value) { return builder_.CreateBitOrPointerCast(value, type_); }

  Value* address(Value* pointer) {
    Value* cast = builder_.CreateAddrSpaceCast(pointer, builder_.getPtrTy(space_));
    // A backend may keep a shared pointer in 32 bits, which would not fit the operand's constraint.
    return space_ == space::shared ? builder_.CreatePtrToInt(cast, builder_.getInt64Ty()) : cast;
  }

  Value* load_bits(Value* pointer, unsigned bits, const char* semantics) {
    Value* loaded =
        emit_ptx(builder_, register_type(bits), concat("ld", qualifiers(semantics), ".b", bits, " $0, [$1];"),
                 {address(pointer)});
    return builder_.CreateTrunc(loaded, builder_.getIntNTy(bits));
  }

  Value* compare_and_swap(Value* pointer, Value* expected, Value* desired) {
    const unsigned bits = expected->getType()->getIntegerBitWidth();
    return emit_ptx(builder_, expected->getType(),
                    concat("atom", qualifiers(update_semantics()), ".cas.b", bits, " $0, [$1], $2, $3;"),
                    {address(pointer), expected, desired});
  }

  // Returns the old value. One narrower than 32 bits is updated within the aligned word that holds it.
  Value* update_in_loop(Value* pointer, llvm::function_ref<Value*(Value*)> compute) {
    llvm::IntegerType* word_type = builder_.getIntNTy(std::max(bits_, 32U));
    Value* shift = llvm::ConstantInt::get(word_type, 0);
    if (bits_ < 32) {
      Value* offset = builder_.CreateAnd(builder_.CreatePtrToInt(pointer, builder_.getInt64Ty()), 3);
      pointer = builder_.CreatePtrAdd(pointer, builder_.CreateNeg(offset));
      shift = builder_.CreateShl(builder_.CreateTrunc(offset, word_type), 3);
    }
    Value* first = load_bits(pointer, word_type->getBitWidth(), ".relaxed");

    llvm::BasicBlock* before = atomic_.getParent();
    llvm::BasicBlock* loop = before->splitBasicBlock(&atomic_, "retry");
    llvm::BasicBlock* after = loop->splitBasicBlock(&atomic_, "updated");
    loop->getTerminator()->eraseFromParent();
    builder_.SetInsertPoint(loop);
    llvm::PHINode* word = builder_.CreatePHI(word_type, 2);
    Value* old_bits = builder_.CreateTrunc(builder_.CreateLShr(word, shift), builder_.getIntNTy(bits_));
    Value* old = from_bits(old_bits);
    Value* change = builder_.CreateZExt(builder_.CreateXor(old_bits, to_bits(compute(old))), word_type);
    Value* seen =
        compare_and_swap(pointer, word, builder_.CreateXor(word, builder_.CreateShl(change, shift)));
    builder_.CreateCondBr(builder_.CreateICmpEQ(seen, word), after, loop);
    word->addIncoming(first, before);
    word->addIncoming(seen, loop);
    builder_.SetInsertPoint(&atomic_);
    return old;
  }

  llvm::Instruction& atomic_;
  llvm::IRBuilder<> builder_;
  unsigned space_;
  std::string scope_;
  AtomicOrdering ordering_ = AtomicOrdering::Monotonic;
  llvm::Type* type_ = nullptr;
  unsigned bits_ = 0;
};

// PTX atomics are undefined on local and constant memory, where no other thread can write anyway.
void make_plain(llvm::Instruction& atomic) {
  if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&atomic)) {
    load->setAtomic(AtomicOrdering::NotAtomic);
  } else if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&atomic)) {
    store->setAtomic(AtomicOrdering::NotAtomic);
  } else if (auto* update = llvm::dyn_cast<AtomicRMWInst>(&atomic)) {
    llvm::lowerAtomicRMWInst(update);
  } else {
    llvm::lowerAtomicCmpXchgInst(llvm::cast<llvm::AtomicCmpXchgInst>(&atomic));
  }
}

// Leaves `atomic` on the branch where `pointer` is not local, and a plain copy on the other.
void branch_on_local(llvm::Instruction& atomic, Value* pointer) {
  llvm::IRBuilder<> builder(&atomic);
  Value* local = emit_ptx(
      builder, builder.getInt32Ty(),
      "{ .reg .pred %is_local; isspacep.local %is_local, $1; selp.u32 $0, 1, 0, %is_local; }", {pointer});
  llvm::Instruction* local_end = nullptr;
  llvm::Instruction* other_end = nullptr;
  llvm::SplitBlockAndInsertIfThenElse(builder.CreateIsNotNull(local), atomic.getIterator(), &local_end,
                                      &other_end);
  llvm::Instruction* plain = atomic.clone();
  plain->insertBefore(local_end->getIterator());
  if (!atomic.use_empty()) {
    builder.SetInsertPoint(&atomic);
    llvm::PHINode* result = builder.CreatePHI(atomic.getType(), 2);
    atomic.replaceAllUsesWith(result);
    result->addIncoming(plain, local_end->getParent());
    result->addIncoming(&atomic, other_end->getParent());
  }
  atomic.moveBefore(other_end->getIterator());
  make_plain(*plain);
}

template <class Access>
void lower_access(llvm::Instruction& atomic) {
  auto& access = llvm::cast<Access>(atomic);
  const unsigned space = infer_space(access.getPointerOperand());
  if (space == space::local || space == space::constant) {
    make_plain(access);
    return;
  }
  if (space != space::generic && space != space::global && space != space::shared) {
    reject(access, concat("an atomic in address space ", space, " is not supported"));
  }
  if (space == space::generic) branch_on_local(access, access.getPointerOperand());
  replace(access, AtomicWriter(access, space).write(access));
}

void lower_fence(llvm::FenceInst& fence) {
  llvm::IRBuilder<> builder(&fence);
  const bool sequential = fence.getOrdering() == AtomicOrdering::SequentiallyConsistent;
  const bool compiler_only = fence.getSyncScopeID() == llvm::SyncScope::SingleThread;
  emit_ptx(builder, builder.getVoidTy(),
           compiler_only ? "" : concat(sequential ? "fence.sc" : "fence.acq_rel", scope_of(fence), ";"));
  fence.eraseFromParent();
}

}  // namespace

void lower_atomics(llvm::Module& module) {
  for (llvm::Instruction* instruction : instructions_of(module)) {
    if (!instruction->isAtomic()) continue;
    switch (instruction->getOpcode()) {
      case llvm::Instruction::Load: lower_access<llvm::LoadInst>(*instruction); break;
      case llvm::Instruction::Store: lower_access<llvm::StoreInst>(*instruction); break;
      case llvm::Instruction::AtomicRMW: lower_access<AtomicRMWInst>(*instruction); break;
      case llvm::Instruction::AtomicCmpXchg: lower_access<llvm::AtomicCmpXchgInst>(*instruction); break;
      default: lower_fence(llvm::cast<llvm::FenceInst>(*instruction));
    }
  }
}

}  // namespace oxide::backend
