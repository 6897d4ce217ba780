#include <llvm/IR/Constants.h>

#include <oxide/plugin.hpp>
#include <oxide/support/text.hpp>

#include "oxide/backend/module.hpp"
#include "oxide/backend/prepare.hpp"

namespace oxide::backend {
namespace {

using llvm::Constant;

constexpr std::uint64_t address_size = 8;

// The memory that an initializer fills. Undefined bytes are zero.
class Image {
 public:
  explicit Image(llvm::GlobalVariable& variable)
      : variable_(variable),
        layout_(variable.getDataLayout()),
        bytes_(std::max<std::uint64_t>(1, layout_.getTypeAllocSize(variable.getValueType())), '\0') {
    fill(*variable.getInitializer(), 0);
    // The backends write addresses as whole 64-bit words only if the variable is made of such words.
    if (!addresses_.empty()) bytes_.resize(llvm::alignTo(bytes_.size(), address_size));
  }

  Constant* constant() const {
    if (addresses_.empty()) {
      Constant* all = bytes(0, bytes_.size());
      return llvm::isa<llvm::UndefValue>(variable_.getInitializer()) ? llvm::UndefValue::get(all->getType())
                                                                     : all;
    }
    llvm::SmallVector<Constant*> members;
    std::uint64_t end = 0;
    bool packed = variable_.getAlign().valueOrOne() < address_size;
    for (const auto& [offset, address] : addresses_) {
      if (offset > end) members.push_back(bytes(end, offset));
      members.push_back(address);
      packed |= offset % address_size != 0;
      end = offset + address_size;
    }
    if (end < bytes_.size()) members.push_back(bytes(end, bytes_.size()));
    return llvm::ConstantStruct::getAnon(members, packed);
  }

 private:
  Constant* bytes(std::uint64_t start, std::uint64_t end) const {
    return llvm::ConstantDataArray::getString(variable_.getContext(),
                                              llvm::StringRef(bytes_).slice(start, end),
                                              /*AddNull=*/false);
  }

  [[noreturn]] void refuse(const Constant& part) const {
    throw Error(concat("PTX cannot hold ", to_text(part), " in the initial value of `",
                       source_name(variable_.getName()), "`"));
  }

  void fill_bits(const llvm::APInt& bits, std::uint64_t offset) {
    llvm::StoreIntToMemory(bits, reinterpret_cast<std::uint8_t*>(&bytes_[offset]),
                           llvm::divideCeil(bits.getBitWidth(), 8));
  }

  void fill_members(const Constant& whole, std::uint64_t offset) {
    auto* structure = llvm::dyn_cast<llvm::StructType>(whole.getType());
    for (unsigned i = 0; Constant* member = whole.getAggregateElement(i); ++i) {
      const std::uint64_t size = layout_.getTypeAllocSize(member->getType());
      if (whole.getType()->isVectorTy() && layout_.getTypeSizeInBits(member->getType()) != 8 * size)
        refuse(whole);
      fill(*member, offset + (structure != nullptr ? layout_.getStructLayout(structure)->getElementOffset(i)
                                                   : i * size));
    }
  }

  void fill(Constant& part, std::uint64_t offset) {
    if (part.isNullValue() || llvm::isa<llvm::UndefValue>(part)) return;
    const auto* expression = llvm::dyn_cast<llvm::ConstantExpr>(&part);
    if (const auto* data = llvm::dyn_cast<llvm::ConstantDataSequential>(&part)) {
      llvm::copy(data->getRawDataValues(), &bytes_[offset]);
    } else if (expression != nullptr && expression->getOpcode() == llvm::Instruction::IntToPtr &&
               expression->getOperand(0)->getType()->isIntegerTy(64)) {
      fill(*expression->getOperand(0), offset);
    } else if (expression != nullptr || llvm::isa<llvm::GlobalValue>(part)) {
      if (layout_.getTypeStoreSize(part.getType()) != address_size) refuse(part);
      addresses_.emplace_back(offset, &part);
    } else if (part.getType()->isIntegerTy()) {
      fill_bits(llvm::cast<llvm::ConstantInt>(part).getValue(), offset);
    } else if (part.getType()->isFloatingPointTy()) {
      fill_bits(llvm::cast<llvm::ConstantFP>(part).getValue().bitcastToAPInt(), offset);
    } else if (part.getType()->isPointerTy()) {
      refuse(part);
    } else {
      fill_members(part, offset);
    }
  }

  llvm::GlobalVariable& variable_;
  const llvm::DataLayout& layout_;
  std::string bytes_;
  std::vector<std::pair<std::uint64_t, Constant*>> addresses_;  ///< By rising offset.
};

}  // namespace

void flatten_initializer(llvm::GlobalVariable& variable) {
  variable.setAlignment(variable.getAlign().value_or(variable.getDataLayout().getPreferredAlign(&variable)));
  variable.replaceInitializer(Image(variable).constant());
}

}  // namespace oxide::backend
