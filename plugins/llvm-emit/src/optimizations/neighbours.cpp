#include "optimizations/neighbours.hpp"

#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ValueTracking.h>

#include <map>

namespace oxide::llvm_emit {
namespace {

using llvm::Instruction;
using llvm::SCEV;

constexpr unsigned narrowest_run = 4;
// These bound the registers that gathered values take, and the time to look for what is in their way.
constexpr unsigned most_runs_together = 4;
constexpr unsigned longest_move = 256;
// Each move has LLVM number the whole block again.
constexpr std::size_t largest_block = 1 << 14;

/// Loads, or stores, of one size at constant distances from one address.
struct Chain {
  const SCEV* base;
  unsigned size;
  std::map<std::int64_t, Instruction*> by_offset;
};

// The size of an access that may be joined with others, or 0. The backends see to variables of the thread's
// own.
unsigned joinable_size(Instruction& access) {
  if (!llvm::isa<llvm::LoadInst, llvm::StoreInst>(access) || access.isVolatile() || access.isAtomic())
    return 0;
  const llvm::Type* type = llvm::getLoadStoreType(&access);
  if (!type->isIntegerTy() && !type->isFloatingPointTy()) return 0;
  const unsigned bits = type->getScalarSizeInBits();
  if (bits < 8 || bits > 64 || !llvm::isPowerOf2_32(bits)) return 0;
  const llvm::Value* object = llvm::getUnderlyingObject(llvm::getLoadStorePointerOperand(&access));
  const auto* parameter = llvm::dyn_cast<llvm::Argument>(object);
  const bool is_own =
      llvm::isa<llvm::AllocaInst>(object) || (parameter != nullptr && parameter->hasByValAttr());
  return is_own ? 0 : bits / 8;
}

std::int64_t constant_part(const SCEV* address) {
  if (const auto* recurrence = llvm::dyn_cast<llvm::SCEVAddRecExpr>(address))
    return constant_part(recurrence->getStart());
  if (const auto* sum = llvm::dyn_cast<llvm::SCEVAddExpr>(address)) return constant_part(sum->getOperand(0));
  const auto* constant = llvm::dyn_cast<llvm::SCEVConstant>(address);
  return constant != nullptr && constant->getAPInt().isSignedIntN(32) ? constant->getAPInt().getSExtValue()
                                                                      : 0;
}

std::vector<Chain> find_chains(llvm::BasicBlock& block, llvm::ScalarEvolution& evolution) {
  std::vector<Chain> chains;
  llvm::DenseMap<std::tuple<const SCEV*, unsigned, unsigned>, std::size_t> latest;
  for (Instruction& access : block) {
    const unsigned size = joinable_size(access);
    if (size == 0) continue;
    const SCEV* address = evolution.getSCEV(llvm::getLoadStorePointerOperand(&access));
    const std::int64_t offset = constant_part(address);
    const SCEV* base =
        evolution.getAddExpr(address, evolution.getConstant(address->getType(), -offset, true));
    const auto [found, is_new] = latest.try_emplace({base, size, access.getOpcode()});
    if (is_new || chains[found->second].by_offset.contains(offset)) {
      found->second = chains.size();
      chains.push_back({base, size, {}});
    }
    chains[found->second].by_offset[offset] = &access;
  }
  return chains;
}

class Gatherer {
 public:
  Gatherer(Chain chain, llvm::ScalarEvolution& evolution, llvm::AAResults& aliases)
      : chain_(std::move(chain)), evolution_(evolution), aliases_(aliases) {
    for (const auto& [offset, access] : chain_.by_offset) offsets_[access] = offset;
  }

  void add_to(std::vector<Neighbours>& found) {
    std::vector<Neighbours> groups;
    for (unsigned width = widest_access; width >= narrowest_run && width > chain_.size; width /= 2) {
      if (chain_.by_offset.size() >= width / chain_.size) take_runs(width, groups);
    }
    llvm::append_range(found, groups);
  }

 private:
  void take_runs(unsigned width, std::vector<Neighbours>& groups) {
    const Instruction* stated = first_aligned(width);
    const std::optional<AlignmentTest> test = AlignmentTest::of(chain_.base, llvm::Align(width), evolution_);
    for (const std::int64_t start : llvm::to_vector(llvm::make_first_range(chain_.by_offset))) {
      Neighbours alone{{run_at(start, width)}, {}};
      if (alone.runs[0].empty()) continue;
      // What a later access says of its address need not hold yet.
      if (stated != nullptr && !alone.accesses().back()->comesBefore(stated)) {
        if ((start - offsets_[stated]) % width != 0) continue;
      } else {
        if (!test || start % width != 0) continue;
        alone.test = *test;
      }
      if (!gather(alone)) continue;
      for (const Instruction* access : alone.runs[0]) chain_.by_offset.erase(offsets_[access]);
      if (groups.empty() || !join(groups.back(), alone)) groups.push_back(alone);
    }
  }

  const Instruction* first_aligned(unsigned width) const {
    const Instruction* first = nullptr;
    for (const Instruction* access : llvm::make_first_range(offsets_)) {
      if (llvm::getLoadStoreAlignment(access) >= width && (first == nullptr || access->comesBefore(first)))
        first = access;
    }
    return first;
  }

  Run run_at(std::int64_t start, unsigned width) const {
    Run run;
    for (std::int64_t offset = start; offset < start + width; offset += chain_.size) {
      const auto found = chain_.by_offset.find(offset);
      if (found == chain_.by_offset.end()) return {};
      run.push_back(found->second);
    }
    return run;
  }

  // So that they can share a branch.
  bool join(Neighbours& group, const Neighbours& more) {
    if (group.test.always_passes() || more.test.always_passes() || group.runs.size() == most_runs_together)
      return false;
    Neighbours both = group;
    both.runs.append(more.runs);
    both.test.require(more.test);
    if (!gather(both)) return false;
    group = both;
    return true;
  }

  bool gather(const Neighbours& group) {
    const llvm::SmallVector<Instruction*> accesses = group.accesses();
    if (!is_way_clear(accesses)) return false;
    if (llvm::isa<llvm::StoreInst>(accesses[0])) {
      for (Instruction* store : llvm::drop_end(accesses)) store->moveBefore(accesses.back()->getIterator());
      return true;
    }
    llvm::IRBuilder<> builder(accesses[0]);
    llvm::Value* first = llvm::getLoadStorePointerOperand(accesses[0]);
    for (const auto [previous, load] : llvm::zip(accesses, llvm::drop_begin(accesses))) {
      load->setOperand(0,
                       builder.CreatePtrAdd(first, builder.getInt64(offsets_[load] - offsets_[accesses[0]])));
      load->moveAfter(previous);
    }
    return true;
  }

  bool is_way_clear(llvm::ArrayRef<Instruction*> accesses) {
    const bool are_loads = llvm::isa<llvm::LoadInst>(accesses[0]);
    unsigned distance = 0;
    std::size_t passed = 0;
    for (const Instruction* other = accesses[0]; other != accesses.back(); other = other->getNextNode()) {
      if (other == accesses[passed]) {
        ++passed;
        continue;
      }
      if (++distance > longest_move || other->isAtomic() || other->isVolatile() ||
          !llvm::isGuaranteedToTransferExecutionToSuccessor(other))
        return false;
      if (!(are_loads ? other->mayWriteToMemory() : other->mayReadOrWriteMemory())) continue;
      // A barrier orders other threads' accesses, of which alias analysis knows nothing.
      if (const auto* call = llvm::dyn_cast<llvm::CallInst>(other); call != nullptr && call->isConvergent())
        return false;
      for (const Instruction* moved : are_loads ? accesses.drop_front(passed) : accesses.take_front(passed)) {
        const llvm::ModRefInfo effect = aliases_.getModRefInfo(other, llvm::MemoryLocation::get(moved));
        if (are_loads ? llvm::isModSet(effect) : llvm::isModOrRefSet(effect)) return false;
      }
    }
    return true;
  }

  Chain chain_;
  llvm::MapVector<const Instruction*, std::int64_t> offsets_;
  llvm::ScalarEvolution& evolution_;
  llvm::AAResults& aliases_;
};

}  // namespace

llvm::SmallVector<Instruction*> Neighbours::accesses() const {
  llvm::SmallVector<Instruction*> all;
  for (const Run& run : runs) all.append(run);
  llvm::sort(all, [](const Instruction* a, const Instruction* b) { return a->comesBefore(b); });
  return all;
}

std::vector<Neighbours> gather_neighbours(llvm::BasicBlock& block, llvm::ScalarEvolution& evolution,
                                          llvm::AAResults& aliases) {
  std::vector<Neighbours> found;
  if (block.size() > largest_block ||
      llvm::count_if(block, llvm::IsaPred<llvm::LoadInst, llvm::StoreInst>) < 2)
    return found;
  for (Chain& chain : find_chains(block, evolution))
    Gatherer(std::move(chain), evolution, aliases).add_to(found);
  return found;
}

}  // namespace oxide::llvm_emit
