#include "function_writer.hpp"

#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/Instructions.h>

#include <oxide/backend/module.hpp>
#include <oxide/plugin.hpp>
#include <oxide/support/text.hpp>

#include "syntax.hpp"

namespace oxide::ptx_nvvm {
namespace {

using llvm::Attribute;
using llvm::Instruction;
using llvm::Value;

std::string function_attributes(const llvm::Function& function) {
  std::string text = " nounwind";
  for (const Attribute::AttrKind kind :
       {Attribute::Convergent, Attribute::AlwaysInline, Attribute::InlineHint, Attribute::NoInline}) {
    if (function.hasFnAttribute(kind)) text += " " + Attribute::getNameFromAttrKind(kind).str();
  }
  return text;
}

// What lets libNVVM load through the read-only cache.
std::string alias_attributes(const llvm::Argument& parameter) {
  if (!parameter.getType()->isPointerTy() || parameter.hasByValAttr()) return "";
  std::string text;
  if (parameter.hasNoAliasAttr()) text += " noalias";
  if (parameter.hasNoCaptureAttr()) text += " nocapture";
  if (parameter.onlyReadsMemory()) text += " readonly";
  return text;
}

// From a read-only parameter, or Clang's `__ldg`.
bool is_read_only(const llvm::LoadInst& load) {
  return llvm::is_contained({backend::space::generic, backend::space::global},
                            load.getPointerAddressSpace()) &&
         load.hasMetadata(llvm::LLVMContext::MD_invariant_load);
}

std::string indices_text(llvm::ArrayRef<unsigned> indices) {
  std::string text;
  for (const unsigned index : indices) text += concat(", ", index);
  return text;
}

// Each `text` function gives the right-hand side of an instruction, and first writes any casts that it needs.
class FunctionWriter {
 public:
  FunctionWriter(const llvm::Function& function, const Dialect& dialect, Metadata& metadata)
      : function_(function), layout_(function.getDataLayout()), dialect_(dialect), metadata_(metadata) {}

  std::string write() {
    const std::string head = concat(type_text(function_.getReturnType()), " ", name_text(function_), "(",
                                    parameters(), ")", function_attributes(function_));
    if (function_.isDeclaration()) return concat("declare ", head, "\n");
    const llvm::DISubprogram* subprogram = function_.getSubprogram();
    const std::string scope = subprogram != nullptr ? " !dbg " + metadata_.scope(*subprogram) : "";
    for (const llvm::BasicBlock& block : function_) {
      body_ += name(&block).substr(1) + ":\n";
      if (block.isEntryBlock()) cast_byval_parameters();
      for (const Instruction& instruction : block) write_instruction(instruction);
    }
    return concat("define ", function_.hasLocalLinkage() ? "internal " : "", head, scope, " {\n", body_,
                  "}\n");
  }

 private:
  std::string name(const Value* value) {
    if (const auto* constant = llvm::dyn_cast<llvm::Constant>(value))
      return constant_text(*constant, layout_);
    const unsigned number = numbers_.try_emplace(value, numbers_.size()).first->second;
    return (llvm::isa<llvm::BasicBlock>(value) ? "%b" : "%v") + std::to_string(number);
  }

  std::string typed(const Value* value) {
    return (llvm::isa<llvm::BasicBlock>(value) ? "label" : type_text(value->getType())) + " " + name(value);
  }

  std::string operands(const Instruction& instruction) {
    std::vector<std::string> all;
    for (const Value* operand : instruction.operand_values()) all.push_back(typed(operand));
    return join(all, ", ");
  }

  std::string temporary(const std::string& text) {
    std::string result = concat("%t", temporaries_++);
    body_ += concat("  ", result, " = ", text, location_, "\n");
    return result;
  }

  std::string cast(const Value* pointer, const std::string& type) {
    if (type == type_text(pointer->getType())) return name(pointer);
    return temporary(concat("bitcast ", typed(pointer), " to ", type));
  }

  // `pointer` as a typed operand that points to `pointee`.
  std::string pointing_to(const Value* pointer, const std::string& pointee) {
    const std::string type = pointer_to(pointee, pointer->getType()->getPointerAddressSpace());
    return type + " " + cast(pointer, type);
  }

  std::string byval_attributes(llvm::AttributeSet attributes) const {
    llvm::Type* copied = attributes.getByValType();
    if (copied == nullptr) return "";
    const llvm::Align align = byval_align(attributes, layout_);
    return concat(" byval", dialect_.modern ? "(" + storage_text(copied, align, layout_) + ")" : "",
                  " align ", align.value());
  }

  std::string parameter_type(const llvm::Argument& parameter) const {
    return parameter_text(parameter.getType(), parameter.getAttributes(), layout_);
  }

  std::string parameters() {
    std::vector<std::string> all;
    for (const llvm::Argument& parameter : function_.args()) {
      all.push_back(concat(parameter_type(parameter), byval_attributes(parameter.getAttributes()),
                           alias_attributes(parameter), " ", name(&parameter),
                           parameter.hasByValAttr() ? ".byval" : ""));
    }
    return join(all, ", ");
  }

  void cast_byval_parameters() {
    for (const llvm::Argument& parameter : function_.args()) {
      if (!parameter.hasByValAttr()) continue;
      body_ += concat("  ", name(&parameter), " = bitcast ", parameter_type(parameter), " ", name(&parameter),
                      ".byval to ", type_text(parameter.getType()), "\n");
    }
  }

  void write_instruction(const Instruction& instruction) {
    const llvm::DILocation* location = instruction.getDebugLoc();
    location_ = location != nullptr && function_.getSubprogram() != nullptr
                    ? ", !dbg " + metadata_.location(*location)
                    : "";
    std::string line;
    try {
      line = any_text(instruction) + location_;
    } catch (const Error& error) {
      backend::reject(instruction, error.what(), error.fix());
    }
    if (const llvm::MDNode* loop = instruction.getMetadata(llvm::LLVMContext::MD_loop)) {
      if (const std::string hints = metadata_.loop(*loop); !hints.empty()) line += ", !llvm.loop " + hints;
    }
    body_ += concat("  ", instruction.getType()->isVoidTy() ? "" : name(&instruction) + " = ", line, "\n");
  }

  std::string any_text(const Instruction& any) {
    const std::string opcode = std::string(any.getOpcodeName()) + " ";
    const auto pair = [&] {
      const std::string first = typed(any.getOperand(0));
      return first + ", " + name(any.getOperand(1));
    };
    if (any.isBinaryOp()) return opcode + pair();
    if (any.getOpcode() == Instruction::PtrToAddr) return concat("ptrtoint ", operands(any), " to i64");
    if (any.isCast()) return concat(opcode, operands(any), " to ", type_text(any.getType()));
    switch (any.getOpcode()) {
      case Instruction::ICmp:
      case Instruction::FCmp:
        return concat(opcode,
                      llvm::CmpInst::getPredicateName(llvm::cast<llvm::CmpInst>(any).getPredicate()).str(),
                      " ", pair());
      case Instruction::FNeg:
        return concat("fsub ", typed(llvm::ConstantFP::getNegativeZero(any.getType())), ", ",
                      name(any.getOperand(0)));
      case Instruction::Select:
      case Instruction::ExtractElement:
      case Instruction::InsertElement:
      case Instruction::Unreachable: return opcode + operands(any);
      case Instruction::ShuffleVector:
        return concat(opcode, operands(any), ", ",
                      typed(llvm::cast<llvm::ShuffleVectorInst>(any).getShuffleMaskForBitcode()));
      case Instruction::ExtractValue:
        return opcode + operands(any) + indices_text(llvm::cast<llvm::ExtractValueInst>(any).getIndices());
      case Instruction::InsertValue:
        return opcode + operands(any) + indices_text(llvm::cast<llvm::InsertValueInst>(any).getIndices());
      case Instruction::Ret: return any.getNumOperands() == 0 ? "ret void" : opcode + operands(any);
      case Instruction::Br: return text(llvm::cast<llvm::BranchInst>(any));
      case Instruction::Switch: return text(llvm::cast<llvm::SwitchInst>(any));
      case Instruction::PHI: return text(llvm::cast<llvm::PHINode>(any));
      case Instruction::Alloca: return text(llvm::cast<llvm::AllocaInst>(any));
      case Instruction::Load: return text(llvm::cast<llvm::LoadInst>(any));
      case Instruction::Store: return text(llvm::cast<llvm::StoreInst>(any));
      case Instruction::GetElementPtr: return text(llvm::cast<llvm::GetElementPtrInst>(any));
      case Instruction::Call: return text(llvm::cast<llvm::CallInst>(any));
      default: throw Error(concat("libNVVM cannot compile `", any.getOpcodeName(), "`"), "try ptx-llc");
    }
  }

  std::string text(const llvm::BranchInst& branch) {
    std::vector<std::string> parts;
    if (branch.isConditional()) parts.push_back(typed(branch.getCondition()));
    for (unsigned i = 0; i < branch.getNumSuccessors(); ++i) parts.push_back(typed(branch.getSuccessor(i)));
    return "br " + join(parts, ", ");
  }

  std::string text(const llvm::SwitchInst& choice) {
    std::string line = "switch " + typed(choice.getCondition());
    line += concat(", ", typed(choice.getDefaultDest()), " [");
    for (const auto& arm : choice.cases()) {
      line += concat("\n    ", typed(arm.getCaseValue()), ", ", typed(arm.getCaseSuccessor()));
    }
    return line + " ]";
  }

  std::string text(const llvm::PHINode& phi) {
    std::vector<std::string> arms;
    for (unsigned i = 0; i < phi.getNumIncomingValues(); ++i) {
      const std::string value = name(phi.getIncomingValue(i));
      arms.push_back(concat("[ ", value, ", ", name(phi.getIncomingBlock(i)), " ]"));
    }
    return concat("phi ", type_text(phi.getType()), " ", join(arms, ", "));
  }

  std::string text(const llvm::AllocaInst& slot) {
    if (slot.getAddressSpace() != 0) throw Error("libNVVM needs every `alloca` in the generic address space");
    const std::string storage = storage_text(slot.getAllocatedType(), slot.getAlign(), layout_);
    const std::string count = slot.isArrayAllocation() ? ", " + typed(slot.getArraySize()) : "";
    const std::string raw = temporary(concat("alloca ", storage, count, ", align ", slot.getAlign().value()));
    return concat("bitcast ", storage, "* ", raw, " to i8*");
  }

  std::string text(const llvm::LoadInst& load) {
    const std::string type = type_text(load.getType());
    return concat("load ", load.isVolatile() ? "volatile " : "", type, ", ",
                  pointing_to(load.getPointerOperand(), type), ", align ", load.getAlign().value(),
                  is_read_only(load) ? ", !invariant.load !{}" : "");
  }

  std::string text(const llvm::StoreInst& store) {
    const std::string place =
        pointing_to(store.getPointerOperand(), type_text(store.getValueOperand()->getType()));
    return concat("store ", store.isVolatile() ? "volatile " : "", typed(store.getValueOperand()), ", ",
                  place, ", align ", store.getAlign().value());
  }

  // One step for each variable index, over elements given by their size, then one for the constant rest.
  std::string text(const llvm::GetElementPtrInst& step) {
    llvm::SmallMapVector<Value*, llvm::APInt, 4> scaled;
    llvm::APInt offset(64, 0);
    if (step.getType()->isVectorTy() || !step.collectOffset(layout_, 64, scaled, offset)) {
      throw Error("libNVVM cannot compile this `getelementptr`", "try ptx-llc");
    }
    // Reordered steps may leave the object on the way.
    const bool inbounds = step.isInBounds() && scaled.size() + (offset.isZero() ? 0 : 1) == 1;
    const char* opcode = inbounds ? "getelementptr inbounds " : "getelementptr ";
    const std::string bytes = type_text(step.getType());
    std::string address = name(step.getPointerOperand());
    for (const auto& [index, scale] : scaled) {
      const std::uint64_t size = scale.getZExtValue();
      const bool is_word = size <= 8 && llvm::isPowerOf2_64(size);
      const std::string element = is_word ? concat("i", 8 * size) : concat("[", size, " x i8]");
      const std::string elements = pointer_to(element, step.getAddressSpace());
      address = temporary(concat("bitcast ", bytes, " ", address, " to ", elements));
      address = temporary(concat(opcode, element, ", ", elements, " ", address, ", ", typed(index)));
      address = temporary(concat("bitcast ", elements, " ", address, " to ", bytes));
    }
    return concat(opcode, "i8, ", bytes, " ", address, ", i64 ", offset.getSExtValue());
  }

  std::string callee(const llvm::CallInst& call) {
    const Value* target = call.getCalledOperand();
    if (const auto* code = llvm::dyn_cast<llvm::InlineAsm>(target)) {
      return concat("asm ", code->hasSideEffects() ? "sideeffect " : "", string_text(code->getAsmString()),
                    ", ", string_text(code->getConstraintString()));
    }
    const std::string signature = signature_text(call.getFunctionType(), call.getAttributes(), layout_);
    const auto* direct = llvm::dyn_cast<llvm::Function>(target);
    if (direct != nullptr &&
        signature == signature_text(direct->getFunctionType(), direct->getAttributes(), layout_)) {
      return name_text(*direct);
    }
    return cast(target, signature + "*");
  }

  std::string text(const llvm::CallInst& call) {
    if (call.hasOperandBundles()) throw Error("libNVVM cannot compile a call with operand bundles");
    std::vector<std::string> arguments;
    for (const llvm::Use& argument : call.args()) {
      const llvm::AttributeSet attributes = call.getParamAttributes(argument.getOperandNo());
      const std::string type = parameter_text(argument->getType(), attributes, layout_);
      arguments.push_back(concat(type, byval_attributes(attributes), " ", cast(argument, type)));
    }
    const bool pure = call.isInlineAsm() && call.doesNotAccessMemory() &&
                      !llvm::cast<llvm::InlineAsm>(call.getCalledOperand())->hasSideEffects();
    return concat("call ", type_text(call.getType()), " ", callee(call), "(", join(arguments, ", "),
                  ") nounwind", call.isConvergent() ? " convergent" : "", pure ? " readnone" : "");
  }

  const llvm::Function& function_;
  const llvm::DataLayout& layout_;
  const Dialect& dialect_;
  Metadata& metadata_;
  llvm::DenseMap<const Value*, unsigned> numbers_;
  unsigned temporaries_ = 0;
  std::string location_;
  std::string body_;
};

}  // namespace

std::string write_function(const llvm::Function& function, const Dialect& dialect, Metadata& metadata) {
  return FunctionWriter(function, dialect, metadata).write();
}

}  // namespace oxide::ptx_nvvm
