#include "syntax.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Operator.h>

#include <oxide/backend/module.hpp>
#include <oxide/plugin.hpp>
#include <oxide/support/text.hpp>

namespace oxide::ptx_nvvm {
namespace {

using llvm::Constant;
using llvm::DataLayout;
using llvm::Type;

[[noreturn]] void unsupported(const std::string& what) {
  throw Error(concat("libNVVM cannot compile ", what), "try ptx-llc");
}

std::string struct_text(const std::vector<std::string>& members, bool packed) {
  return concat(packed ? "<{ " : "{ ", join(members, ", "), packed ? " }>" : " }");
}

std::string typed_text(const Constant& constant, const DataLayout& layout) {
  return concat(type_text(constant.getType()), " ", constant_text(constant, layout));
}

std::string expression_text(const llvm::ConstantExpr& expression, const DataLayout& layout) {
  const std::string first = typed_text(*expression.getOperand(0), layout);
  if (expression.isCast() && expression.getOpcode() != llvm::Instruction::PtrToAddr) {
    return concat(expression.getOpcodeName(), " (", first, " to ", type_text(expression.getType()), ")");
  }
  if (llvm::Instruction::isBinaryOp(expression.getOpcode())) {
    return concat(expression.getOpcodeName(), " (", first, ", ",
                  typed_text(*expression.getOperand(1), layout), ")");
  }
  const auto* step = llvm::dyn_cast<llvm::GEPOperator>(&expression);
  if (step != nullptr && step->getNumIndices() == 1 && step->getSourceElementType()->isIntegerTy(8)) {
    return concat("getelementptr (i8, ", first, ", ", typed_text(*expression.getOperand(1), layout), ")");
  }
  llvm::APInt offset(64, 0);
  if (step == nullptr || !step->accumulateConstantOffset(layout, offset)) {
    unsupported("the constant " + backend::to_text(expression));
  }
  return concat("getelementptr (i8, ", first, ", i64 ", offset.getSExtValue(), ")");
}

}  // namespace

std::string string_text(llvm::StringRef text) {
  std::string escaped = "\"";
  for (const char letter : text) {
    const bool plain = llvm::isPrint(letter) && letter != '"' && letter != '\\';
    escaped += plain ? std::string(1, letter) : "\\" + llvm::toHex(llvm::StringRef(&letter, 1));
  }
  return escaped + "\"";
}

std::string pointer_to(const std::string& pointee, unsigned address_space) {
  return address_space == 0 ? pointee + "*" : concat(pointee, " addrspace(", address_space, ")*");
}

std::string type_text(const Type* type) {
  switch (type->getTypeID()) {
    case Type::VoidTyID:
    case Type::HalfTyID:
    case Type::FloatTyID:
    case Type::DoubleTyID:
    case Type::IntegerTyID: return backend::to_text(*type);
    case Type::BFloatTyID: return "i16";
    case Type::PointerTyID: return pointer_to("i8", type->getPointerAddressSpace());
    case Type::ArrayTyID:
      return concat("[", type->getArrayNumElements(), " x ", type_text(type->getArrayElementType()), "]");
    case Type::FixedVectorTyID:
      return concat("<", llvm::cast<llvm::FixedVectorType>(type)->getNumElements(), " x ",
                    type_text(type->getScalarType()), ">");
    case Type::StructTyID: {
      std::vector<std::string> members;
      for (const Type* member : type->subtypes()) members.push_back(type_text(member));
      return struct_text(members, llvm::cast<llvm::StructType>(type)->isPacked());
    }
    default: unsupported(concat("the type `", backend::to_text(*type), "`"));
  }
}

std::string storage_text(Type* type, llvm::Align align, const DataLayout& layout) {
  const std::uint64_t size = layout.getTypeAllocSize(type);
  const std::uint64_t word = llvm::commonAlignment(std::min(align, llvm::Align(8)), size).value();
  return concat("[", size / word, " x i", 8 * word, "]");
}

llvm::Align byval_align(llvm::AttributeSet attributes, const DataLayout& layout) {
  return attributes.getAlignment().value_or(layout.getABITypeAlign(attributes.getByValType()));
}

std::string parameter_text(Type* type, llvm::AttributeSet attributes, const DataLayout& layout) {
  Type* copied = attributes.getByValType();
  if (copied == nullptr) return type_text(type);
  return pointer_to(storage_text(copied, byval_align(attributes, layout), layout),
                    type->getPointerAddressSpace());
}

std::string signature_text(const llvm::FunctionType* type, const llvm::AttributeList& attributes,
                           const DataLayout& layout) {
  if (type->isVarArg()) unsupported("a function with a variable number of arguments");
  std::vector<std::string> parameters;
  parameters.reserve(type->getNumParams());
  for (unsigned i = 0; i < type->getNumParams(); ++i) {
    parameters.push_back(parameter_text(type->getParamType(i), attributes.getParamAttrs(i), layout));
  }
  return concat(type_text(type->getReturnType()), " (", join(parameters, ", "), ")");
}

std::string name_text(const llvm::GlobalValue& symbol) {
  return "@" + symbol.getName().str();
}

std::string symbol_text(const llvm::GlobalValue& symbol) {
  const auto* function = llvm::dyn_cast<llvm::Function>(&symbol);
  const std::string declared =
      function != nullptr
          ? signature_text(function->getFunctionType(), function->getAttributes(), symbol.getDataLayout())
          : type_text(symbol.getValueType());
  return concat(pointer_to(declared, symbol.getAddressSpace()), " ", name_text(symbol));
}

std::string constant_text(const Constant& constant, const DataLayout& layout) {
  const Type* type = constant.getType();
  if (llvm::isa<llvm::UndefValue>(constant)) return "undef";
  if (llvm::isa<llvm::ConstantPointerNull>(constant)) return "null";
  if (llvm::isa<llvm::ConstantAggregateZero>(constant)) return "zeroinitializer";
  if (llvm::isa<llvm::Function, llvm::GlobalVariable>(constant)) {
    return concat("bitcast (", symbol_text(llvm::cast<llvm::GlobalValue>(constant)), " to ", type_text(type),
                  ")");
  }
  if (const auto* expression = llvm::dyn_cast<llvm::ConstantExpr>(&constant)) {
    return expression_text(*expression, layout);
  }
  if (const auto* data = llvm::dyn_cast<llvm::ConstantDataArray>(&constant);
      data != nullptr && data->isString()) {
    return "c" + string_text(data->getAsString());
  }
  if (type->isPointerTy()) unsupported("the constant " + backend::to_text(constant));
  if (type->isBFloatTy()) {
    return concat(llvm::cast<llvm::ConstantFP>(constant).getValue().bitcastToAPInt().getSExtValue());
  }
  if (type->isIntegerTy() || type->isFloatingPointTy()) {
    std::string text;
    llvm::raw_string_ostream out(text);
    constant.printAsOperand(out, /*PrintType=*/false);
    return text;
  }
  std::vector<std::string> members;
  for (unsigned i = 0; const Constant* member = constant.getAggregateElement(i); ++i) {
    members.push_back(typed_text(*member, layout));
  }
  if (const auto* structure = llvm::dyn_cast<llvm::StructType>(type))
    return struct_text(members, structure->isPacked());
  return concat(type->isVectorTy() ? "<" : "[", join(members, ", "), type->isVectorTy() ? ">" : "]");
}

}  // namespace oxide::ptx_nvvm
