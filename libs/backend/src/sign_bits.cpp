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
  return llvm::isa<llvm::UnaryOperator>(value) || calls(value, llvm::Intrinsic::fabs);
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

bool bits_are_seen(const Instruction& source) {
  llvm::SetVector<const llvm::User*> reached;
  reached.insert_range(source.users());
  for (std::size_t next = 0; next < reached.size(); ++next) {
    if (passes_bits_on(reached[next])) {
      reached.insert_range(reached[next]->users());
    } else if (!only_computes(reached[next])) {
      return true;
    }
  }
  return false;
}

// As inline PTX, because an optimizer would turn plain logic back into the float operation.
void rewrite_as_logic(Instruction& instruction) {
  llvm::IRBuilder<> builder(&instruction);
  const unsigned bits = instruction.getType()->getScalarSizeInBits();
  const std::uint64_t sign = std::uint64_t{1} << (bits - 1);
  const std::string text = llvm::isa<llvm::UnaryOperator>(instruction)
                               ? concat("xor.b", bits, " $0, $1, 0x", llvm::utohexstr(sign), ";")
                               : concat("and.b", bits, " $0, $1, 0x", llvm::utohexstr(sign - 1), ";");
  const char kind = "hrl"[llvm::Log2_32(bits / 16)];
  llvm::Type* type = builder.getIntNTy(bits);
  auto* code = llvm::InlineAsm::get(llvm::FunctionType::get(type, {type}, false), text,
                                    concat("=", kind, ",", kind), /*hasSideEffects=*/false);
  llvm::CallInst* call = builder.CreateCall(code, {builder.CreateBitCast(instruction.getOperand(0), type)});
  call->setDoesNotAccessMemory();
  call->setDoesNotThrow();
  call->addFnAttr(llvm::Attribute::WillReturn);
  replace(instruction, builder.CreateBitCast(call, instruction.getType()));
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
