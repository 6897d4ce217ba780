// Rust moves arrays by copying them, and one that is then indexed at run time must live in local memory. If
// all that a load can see there came from one unchanging place, it may as well read that.
#include "optimizations/local_copies.hpp"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

#include <oxide/backend/module.hpp>

#include "optimizations/optimizations.hpp"
#include "optimizations/read_only_parameters.hpp"

namespace oxide::llvm_emit {
namespace {

using llvm::Instruction;
using llvm::Value;

constexpr std::int64_t largest_variable = 64 << 10;
// Of pairs of a load and a write.
constexpr std::size_t most_comparisons = 1 << 16;

struct Bytes {
  std::int64_t begin;
  std::int64_t end;
};

struct Address {
  Value* base = nullptr;
  std::int64_t offset = 0;

  static Address of(Value* pointer, const llvm::DataLayout& layout) {
    Address address;
    address.base = llvm::GetPointerBaseWithConstantOffset(pointer, address.offset, layout);
    return address;
  }
  bool operator==(const Address&) const = default;
};

struct Write {
  Instruction* instruction;
  Bytes bytes;
  Address origin;                      ///< Of the variable's first byte, if this copies unchanging memory.
  llvm::Constant* constant = nullptr;  ///< A number that it stores, or the byte that it fills with.
};

struct Read {
  llvm::LoadInst* load;
  const llvm::SCEV* offset;
  Address origin;  ///< No base: a table of the constants.
};

bool is_unchanging(const Value* pointer) {
  const Value* object = llvm::getUnderlyingObject(pointer);
  if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(object)) return variable->isConstant();
  const auto* parameter = llvm::dyn_cast<llvm::Argument>(object);
  return parameter != nullptr && parameter->hasByValAttr() && parameter->hasNoAliasAttr() &&
         parameter->onlyReadsMemory();
}

class Variable {
 public:
  Variable(llvm::AllocaInst& memory, std::int64_t size, llvm::FunctionAnalysisManager& analyses)
      : memory_(memory), layout_(memory.getDataLayout()), size_(size), analyses_(analyses) {}

  /// Redirects all its loads or none.
  bool bypass() {
    if (!find_accesses() || loads_.empty() || loads_.size() * writes_.size() > most_comparisons) return false;
    if (llvm::none_of(writes_, [](const Write& write) {
          return write.origin.base != nullptr || write.constant != nullptr;
        }))
      return false;
    auto& evolution = analyses_.getResult<llvm::ScalarEvolutionAnalysis>(*memory_.getFunction());
    llvm::SCEVExpander expander(evolution, "offset");
    llvm::SmallVector<Read> reads;
    for (llvm::LoadInst* load : loads_) {
      const llvm::SCEV* offset =
          evolution.getMinusSCEV(evolution.getSCEV(load->getPointerOperand()), evolution.getSCEV(&memory_));
      if (llvm::isa<llvm::SCEVCouldNotCompute>(offset) || !expander.isSafeToExpandAt(offset, load))
        return false;
      const std::optional<Address> origin =
          origin_of(*load, reach(*load, evolution.getUnsignedRange(offset)));
      if (!origin) return false;
      reads.push_back({load, offset, *origin});
    }
    for (const Read& read : reads) redirect(read, expander.expandCodeFor(read.offset, nullptr, read.load));
    for (const Write& write : writes_) write.instruction->eraseFromParent();
    return true;
  }

 private:
  bool find_accesses() {
    llvm::SetVector<Value*> derived;
    derived.insert(&memory_);
    for (std::size_t next = 0; next < derived.size(); ++next) {
      for (llvm::Use& use : derived[next]->uses()) {
        auto* user = llvm::cast<Instruction>(use.getUser());
        if (user->isVolatile() || user->isAtomic()) return false;
        if (llvm::isa<llvm::GetElementPtrInst, llvm::PHINode, llvm::SelectInst>(user)) {
          derived.insert(user);
        } else if (auto* load = llvm::dyn_cast<llvm::LoadInst>(user)) {
          loads_.push_back(load);
        } else if (!llvm::isa<llvm::ICmpInst, llvm::PtrToAddrInst, llvm::LifetimeIntrinsic, llvm::AssumeInst>(
                       user) &&
                   !add_write(use)) {
          return false;
        }
      }
    }
    return true;
  }

  bool add_write(const llvm::Use& use) {
    const Address target = Address::of(use.get(), layout_);
    Write write{llvm::cast<Instruction>(use.getUser()), {target.offset, target.offset}, {}};
    Value* source = nullptr;
    if (auto* store = llvm::dyn_cast<llvm::StoreInst>(write.instruction);
        store != nullptr && use.getOperandNo() == 1) {
      Value* value = store->getValueOperand();
      write.bytes.end += size_of(*value);
      if (auto* load = llvm::dyn_cast<llvm::LoadInst>(value); load != nullptr && load->isSimple())
        source = load->getPointerOperand();
      if (llvm::isa<llvm::ConstantInt, llvm::ConstantFP>(value))
        write.constant = llvm::cast<llvm::Constant>(value);
    } else if (auto* call = llvm::dyn_cast<llvm::MemIntrinsic>(write.instruction);
               call != nullptr && use.getOperandNo() == 0) {
      const auto* length = llvm::dyn_cast<llvm::ConstantInt>(call->getLength());
      if (length == nullptr || length->getValue().ugt(size_)) return false;
      write.bytes.end += length->getSExtValue();
      if (auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(call)) source = copy->getRawSource();
      write.constant = llvm::dyn_cast<llvm::ConstantInt>(call->getArgOperand(1));
    } else {
      return false;
    }
    if (target.base != &memory_ || write.bytes.begin < 0 || write.bytes.end > size_) return false;
    if (source != nullptr && is_unchanging(source)) {
      write.origin = Address::of(source, layout_);
      write.origin.offset -= target.offset;
    }
    writes_.push_back(write);
    return true;
  }

  std::int64_t size_of(const Value& value) const {
    return static_cast<std::int64_t>(layout_.getTypeStoreSize(value.getType()).getFixedValue());
  }

  Bytes reach(const llvm::LoadInst& load, const llvm::ConstantRange& offsets) const {
    const auto within = [&](const llvm::APInt& offset) {
      return static_cast<std::int64_t>(offset.getLimitedValue(size_));
    };
    return {within(offsets.getUnsignedMin()),
            std::min(size_, within(offsets.getUnsignedMax()) + size_of(load))};
  }

  // A byte that has not been written yet may read as anything, so the order of the writes does not matter.
  std::optional<Address> origin_of(const llvm::LoadInst& load, Bytes bytes) {
    const auto seen = llvm::filter_to_vector(writes_, [&](const Write& write) {
      return write.bytes.begin < bytes.end && bytes.begin < write.bytes.end;
    });
    if (seen.empty()) return std::nullopt;
    if (llvm::all_of(seen, [](const Write& write) { return write.constant != nullptr; }))
      return has_image() ? std::optional(Address{}) : std::nullopt;
    const Address origin = seen[0].origin;
    if (origin.base == nullptr ||
        llvm::any_of(seen, [&](const Write& write) { return write.origin != origin; }))
      return std::nullopt;
    // What lies beside the original may not exist.
    llvm::BitVector copied(size_);
    for (const Write& write : seen) copied.set(write.bytes.begin, write.bytes.end);
    if (copied.find_first_unset_in(bytes.begin, bytes.end) >= 0) return std::nullopt;
    if (!llvm::isa<Instruction>(origin.base)) return origin;
    // A computed address is then still the one that was copied from.
    const auto& dominators = analyses_.getResult<llvm::DominatorTreeAnalysis>(*memory_.getFunction());
    const auto precedes = [&](const Write& write) { return dominators.dominates(write.instruction, &load); };
    return llvm::all_of(seen, precedes) ? std::optional(origin) : std::nullopt;
  }

  // Not if two constants are written to one byte.
  bool has_image() {
    if (!image_.empty()) return true;
    std::string image(size_, '\0');
    llvm::BitVector written(size_);
    for (const Write& write : writes_) {
      if (write.constant == nullptr) continue;
      const auto* number = llvm::dyn_cast<llvm::ConstantFP>(write.constant);
      const llvm::APInt bits =
          number != nullptr ? number->getValue().bitcastToAPInt() : write.constant->getUniqueInteger();
      if (write.constant->getType()->isVectorTy() || bits.getBitWidth() % 8 != 0) return false;
      for (std::int64_t i = write.bytes.begin; i < write.bytes.end; ++i) {
        const auto byte = static_cast<char>(
            bits.extractBitsAsZExtValue(8, 8 * (i - write.bytes.begin) % bits.getBitWidth()));
        if (written[i] && image[i] != byte) return false;
        written.set(i);
        image[i] = byte;
      }
    }
    image_ = image;
    return true;
  }

  llvm::GlobalVariable* table() {
    if (table_ != nullptr) return table_;
    llvm::Constant* bytes =
        llvm::ConstantDataArray::getString(memory_.getContext(), image_, /*AddNull=*/false);
    table_ = new llvm::GlobalVariable(*memory_.getModule(), bytes->getType(), /*isConstant=*/true,
                                      llvm::GlobalValue::InternalLinkage, bytes, "rust_table", nullptr,
                                      llvm::GlobalValue::NotThreadLocal, backend::space::global);
    table_->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
    table_->setAlignment(memory_.getAlign());
    return table_;
  }

  void redirect(const Read& read, Value* offset) {
    llvm::IRBuilder<> b(read.load);
    Value* base = read.origin.base != nullptr ? read.origin.base : table();
    const llvm::Align known =
        llvm::commonAlignment(llvm::getKnownAlignment(base, layout_), read.origin.offset);
    // The load's alignment is that of its offset only as far as the variable's goes.
    read.load->setAlignment(std::min({read.load->getAlign(), memory_.getAlign(), known}));
    read.load->setOperand(0, b.CreatePtrAdd(b.CreatePtrAdd(base, b.getInt64(read.origin.offset)), offset));
    read.load->setAAMetadata(llvm::AAMDNodes());
  }

  llvm::AllocaInst& memory_;
  const llvm::DataLayout& layout_;
  std::int64_t size_;
  llvm::FunctionAnalysisManager& analyses_;
  llvm::SmallVector<llvm::LoadInst*> loads_;
  llvm::SmallVector<Write> writes_;
  std::string image_;
  llvm::GlobalVariable* table_ = nullptr;
};

struct BypassCopies : llvm::PassInfoMixin<BypassCopies> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
    bool changed = false;
    for (Instruction* instruction : llvm::to_vector(llvm::make_pointer_range(
             llvm::make_filter_range(function.getEntryBlock(), llvm::IsaPred<llvm::AllocaInst>)))) {
      auto& memory = llvm::cast<llvm::AllocaInst>(*instruction);
      const std::optional<llvm::TypeSize> size = memory.getAllocationSize(function.getDataLayout());
      if (size && size->getFixedValue() <= largest_variable)
        changed |= Variable(memory, static_cast<std::int64_t>(size->getFixedValue()), analyses).bypass();
    }
    return changed ? llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>() : llvm::PreservedAnalyses::all();
  }
};

/// LLVM then drops whole copies of them by itself.
struct MarkParameters : llvm::PassInfoMixin<MarkParameters> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager&) {
    if (!backend::is_kernel(function)) return llvm::PreservedAnalyses::all();
    bool changed = false;
    for (llvm::Argument& parameter : function.args()) {
      if (!parameter.hasByValAttr() || parameter.hasNoAliasAttr() || !is_only_read(parameter)) continue;
      mark_read_only(parameter);
      // The backends may then take its address without a copy.
      parameter.addAttr(llvm::Attribute::get(function.getContext(), "nvvm.grid_constant"));
      changed = true;
    }
    return changed ? llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>() : llvm::PreservedAnalyses::all();
  }
};

}  // namespace

void schedule_local_copies(llvm::PassBuilder& builder) {
  name_pass<MarkParameters>(builder, "constant-parameters");
  name_pass<BypassCopies>(builder, "local-copies");
  builder.registerPeepholeEPCallback(
      [](llvm::FunctionPassManager& passes, llvm::OptimizationLevel) { passes.addPass(MarkParameters()); });
  builder.registerScalarOptimizerLateEPCallback(
      [](llvm::FunctionPassManager& passes, llvm::OptimizationLevel) { passes.addPass(BypassCopies()); });
}

}  // namespace oxide::llvm_emit
