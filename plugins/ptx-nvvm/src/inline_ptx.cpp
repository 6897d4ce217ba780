#include "inline_ptx.hpp"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/IntrinsicInst.h>

#include <oxide/backend/module.hpp>
#include <oxide/support/text.hpp>

#include "intrinsic_table.hpp"

namespace oxide::ptx_nvvm {
namespace {

using Builder = llvm::IRBuilder<>;
using llvm::Type;
using llvm::Value;

std::string type_suffix(const Type* type) {
  const Type* scalar = type->getScalarType();
  const char* kind = scalar->isFloatingPointTy() ? "f" : "";
  return concat(scalar->isBFloatTy() ? "b" : "", kind, scalar->getScalarSizeInBits(),
                type->isVectorTy() ? "x2" : "");
}

std::string replaced(llvm::StringRef text, llvm::StringRef old, llvm::StringRef with) {
  return llvm::join(llvm::split(text, old), with);
}

// Inline PTX has no operand for a predicate or a 16-bit float, and a backend may keep a pointer to shared
// memory in 32 bits. Those travel as integers.
Type* register_type(Type* type) {
  llvm::LLVMContext& context = type->getContext();
  if (type->isIntegerTy(1)) return Type::getInt32Ty(context);
  if (type->isPointerTy()) {
    return type->getPointerAddressSpace() == backend::space::generic ? type : Type::getInt64Ty(context);
  }
  return type->isFloatTy() || type->isDoubleTy() ? type
                                                 : Type::getIntNTy(context, type->getPrimitiveSizeInBits());
}

const char* constraint_of(const Type* type) {
  if (type->isFloatingPointTy()) return type->isFloatTy() ? "f" : "d";
  if (type->isIntegerTy(16)) return "h";
  return type->isIntegerTy(32) ? "r" : "l";
}

struct Effects {
  bool any = false;
  bool on_memory = false;
  bool convergent = false;
};

// Builds one call of inline PTX. Add the results first.
class Statement {
 public:
  Statement(Builder& builder, Type* result) : b_(builder), result_(result) {
    if (result->isVoidTy()) return;
    for (Type* type : result->isStructTy() ? result->subtypes() : llvm::ArrayRef(result_)) {
      results_.push_back(register_type(type));
      const std::string operand = add_operand(concat("=", constraint_of(results_.back())));
      if (type->isIntegerTy(1)) after_ += concat(" selp.u32 ", operand, ", 1, 0, ", use_predicate(), ";");
    }
  }

  void add_argument(Value* value) {
    Type* type = register_type(value->getType());
    if (source_ == nullptr) source_ = value->getType();
    const std::string operand = add_operand(constraint_of(type));
    if (value->getType()->isIntegerTy(1)) {
      const std::string predicate = use_predicate();
      before_ += concat("setp.ne.u32 ", predicate, ", ", operand, ", 0; ");
      arguments_.push_back(b_.CreateZExt(value, type));
    } else {
      arguments_.push_back(b_.CreateBitOrPointerCast(value, type));
    }
  }

  void add_immediate(const llvm::ConstantInt& value) { operands_.push_back(concat(value.getSExtValue())); }

  Value* write(const std::string& instruction, const Effects& effects) {
    if (effects.on_memory) constraints_.emplace_back("~{memory}");
    Type* returned = result_->isStructTy() ? llvm::StructType::get(b_.getContext(), results_)
                                           : (results_.empty() ? result_ : results_[0]);
    const auto types = llvm::map_to_vector(arguments_, [](const Value* each) { return each->getType(); });
    llvm::CallInst* call =
        b_.CreateCall(llvm::InlineAsm::get(llvm::FunctionType::get(returned, types, false), text(instruction),
                                           join(constraints_, ","), effects.any),
                      arguments_);
    call->setDoesNotThrow();
    if (!effects.any) call->setDoesNotAccessMemory();
    if (effects.convergent) call->setConvergent();
    if (!result_->isStructTy()) return from_register(call, result_);
    Value* whole = llvm::PoisonValue::get(result_);
    for (unsigned i = 0; i < results_.size(); ++i) {
      Value* member = from_register(b_.CreateExtractValue(call, i), result_->getStructElementType(i));
      whole = b_.CreateInsertValue(whole, member, i);
    }
    return whole;
  }

 private:
  std::string add_operand(const std::string& constraint) {
    operands_.push_back(concat("$", constraints_.size()));
    constraints_.push_back(constraint);
    return operands_.back();
  }

  // In place of the latest operand.
  std::string use_predicate() {
    operands_.back() = concat("%flag", operands_.size());
    before_ += concat(".reg .pred ", operands_.back(), "; ");
    return operands_.back();
  }

  Value* from_register(Value* value, Type* type) {
    return type->isIntegerTy(1) ? b_.CreateIsNotNull(value) : b_.CreateBitOrPointerCast(value, type);
  }

  std::string text(std::string instruction) const {
    instruction = replaced(instruction, "<result>", type_suffix(result_));
    if (source_ != nullptr) instruction = replaced(instruction, "<source>", type_suffix(source_));
    const auto parts = llvm::to_vector(llvm::split(instruction, '$'));
    std::string line = parts[0].str();
    for (const llvm::StringRef part : llvm::drop_begin(parts)) {
      line += operands_.at(part[0] - '0') + part.drop_front().str();
    }
    if (parts.size() == 1 && !operands_.empty()) line += " " + join(operands_, ", ");
    line = concat(before_, line, ";", after_);
    return line.starts_with(".reg") ? concat("{ ", line, " }") : line;
  }

  Builder& b_;
  Type* result_;
  Type* source_ = nullptr;
  llvm::SmallVector<Type*> results_;
  llvm::SmallVector<Value*> arguments_;
  std::vector<std::string> constraints_;
  std::vector<std::string> operands_;  ///< What each `$n` of the instruction becomes.
  std::string before_;
  std::string after_;
};

// One that returns nothing is there for an effect, even if LLVM has no attribute to say so.
Effects effects_of(const llvm::Function& intrinsic) {
  const bool convergent = intrinsic.isConvergent();
  return {.any = convergent || !intrinsic.doesNotAccessMemory() || intrinsic.getReturnType()->isVoidTy(),
          .on_memory = !intrinsic.onlyAccessesInaccessibleMemory(),
          .convergent = convergent};
}

void lower(llvm::IntrinsicInst& call, const std::string& instruction) {
  Builder builder(&call);
  Statement statement(builder, call.getType());
  for (Value* argument : call.args()) {
    // ptxas must see which barrier or group is meant.
    const auto* number = llvm::dyn_cast<llvm::ConstantInt>(argument);
    if (number != nullptr && call.getType()->isVoidTy()) {
      statement.add_immediate(*number);
    } else {
      statement.add_argument(argument);
    }
  }
  backend::replace(call, statement.write(instruction, effects_of(*call.getCalledFunction())));
}

}  // namespace

Value* compute_in_ptx(Builder& builder, const std::string& instruction, Type* result,
                      llvm::ArrayRef<Value*> arguments) {
  Statement statement(builder, result);
  for (Value* argument : arguments) statement.add_argument(argument);
  return statement.write(instruction, {});
}

void lower_intrinsics(llvm::Module& module) {
  for (llvm::Function& function : module) {
    if (function.getIntrinsicID() == llvm::Intrinsic::not_intrinsic) continue;
    const std::optional<std::string> instruction = instruction_for(function.getIntrinsicID());
    if (!instruction) continue;
    for (llvm::User* user : llvm::make_early_inc_range(function.users())) {
      lower(*llvm::cast<llvm::IntrinsicInst>(user), *instruction);
    }
  }
}

}  // namespace oxide::ptx_nvvm
