#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>

#include <oxide/support/text.hpp>

#include "oxide/backend/module.hpp"
#include "oxide/backend/prepare.hpp"

namespace oxide::backend {
namespace {

using llvm::Instruction;

bool calls(const llvm::Value* value, llvm::Intrinsic::ID id) {
  const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(value);
  return call != nullptr && call->getIntrinsicID() == id;
}

bool changes_sign(const llvm::Value* value) {
  // PTX has no `copysign` for half, so llc makes it of the other two.
  return llvm::isa<llvm::UnaryOperator>(value) || calls(value, llvm::Intrinsic::fabs) ||
         (calls(value, llvm::Intrinsic::copysign) && value->getType()->isHalfTy());
}

bool passes_bits_on(const llvm::User* user) {
  return llvm::isa<llvm::PHINode, llvm::SelectInst, llvm::FreezeInst>(user) || changes_sign(user) ||
         calls(user, llvm::Intrinsic::copysign);
}

// Whether one NaN is as good as another to `user`.
bool only_computes(const llvm::User* user) {
  if (llvm::isa<llvm::BinaryOperator, llvm::FCmpInst, llvm::IntrinsicInst>(user)) return true;
  if (llvm::isa<llvm::CastInst>(user)) return !llvm::isa<llvm::BitCastInst>(user);
  const auto* call = llvm::dyn_cast<llvm::CallInst>(user);
  llvm::StringRef name = call != nullptr ? call->getCalledOperand()->getName() : "";
  static const llvm::StringRef bit_readers[] = {"sign", "_as_", "2hiint", "2loint"};
  return name.consume_front("__nv_") &&
         llvm::none_of(bit_readers, [&](llvm::StringRef part) { return name.contains(part); });
}

bool lends_its_sign(const llvm::Use& use) {
  return calls(use.getUser(), llvm::Intrinsic::copysign) && use.getOperandNo() == 1;
}

bool bits_are_seen(const Instruction& source) {
  llvm::SetVector<const llvm::Value*> reached;
  reached.insert(&source);
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const llvm::Use& use : reached[next]->uses()) {
      if (lends_its_sign(use)) return true;
      if (passes_bits_on(use.getUser())) {
        reached.insert(use.getUser());
      } else if (!only_computes(use.getUser())) {
        return true;
      }
    }
  }
  return false;
}

// As inline PTX, because an optimizer would turn plain logic back into the float operation.
llvm::Value* logic(llvm::IRBuilder<>& builder, const char* operation, llvm::Value* value,
                   std::uint64_t mask) {
  const unsigned bits = value->getType()->getScalarSizeInBits();
  const char kind = "hrl"[llvm::Log2_32(bits / 16)];
  llvm::Type* type = builder.getIntNTy(bits);
  auto* code = llvm::InlineAsm::get(llvm::FunctionType::get(type, {type}, false),
                                    concat(operation, ".b", bits, " $0, $1, 0x", llvm::utohexstr(mask), ";"),
                                    concat("=", kind, ",", kind), /*hasSideEffects=*/false);
  llvm::CallInst* call = builder.CreateCall(code, {builder.CreateBitCast(value, type)});
  call->setDoesNotAccessMemory();
  call->setDoesNotThrow();
  call->addFnAttr(llvm::Attribute::WillReturn);
  return call;
}

void rewrite_as_logic(Instruction& instruction) {
  llvm::IRBuilder<> builder(&instruction);
  const std::uint64_t sign = std::uint64_t{1} << (instruction.getType()->getScalarSizeInBits() - 1);
  llvm::Value* bits = llvm::isa<llvm::UnaryOperator>(instruction)
                          ? logic(builder, "xor", instruction.getOperand(0), sign)
                          : logic(builder, "and", instruction.getOperand(0), sign - 1);
  if (calls(&instruction, llvm::Intrinsic::copysign))
    bits = builder.CreateOr(bits, logic(builder, "and", instruction.getOperand(1), sign));
  replace(instruction, builder.CreateBitCast(bits, instruction.getType()));
}

}  // namespace

void keep_sign_changes_exact(llvm::Module& module) {
  std::vector<Instruction*> seen = instructions_of(module);
  llvm::erase_if(seen, [](const Instruction* each) {
    return !changes_sign(each) || each->getType()->isVectorTy() || !bits_are_seen(*each);
  });
  for (Instruction* instruction : seen) rewrite_as_logic(*instruction);
}

}  // namespace oxide::backend
