#include "cycles.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Constants.h>

#include <oxide/plugin.hpp>
#include <oxide/support/text.hpp>

namespace oxide::backend {
namespace {

using llvm::StringRef;

constexpr llvm::StringLiteral definition_prefix = "oxide_cyclic$";

// Finds a variable on each cycle. A function ends a path, because the backends declare functions ahead.
class CycleSearch {
 public:
  void visit(llvm::Constant& constant) {
    if (llvm::isa<llvm::Function>(constant) || constant.getNumOperands() == 0 || done_.contains(&constant))
      return;
    auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&constant);
    if (variable != nullptr && !started_.insert(variable).second) {
      found_.insert(variable);
      return;
    }
    for (llvm::Value* operand : constant.operand_values()) visit(*llvm::cast<llvm::Constant>(operand));
    done_.insert(&constant);
  }

  llvm::ArrayRef<llvm::GlobalVariable*> found() const { return found_.getArrayRef(); }

 private:
  llvm::DenseSet<const llvm::Constant*> started_;
  llvm::DenseSet<const llvm::Constant*> done_;
  llvm::SetVector<llvm::GlobalVariable*> found_;
};

// If any code used the definition, an optimizer would take the two for different addresses.
void split(llvm::GlobalVariable& variable) {
  auto* declaration =
      new llvm::GlobalVariable(*variable.getParent(), variable.getValueType(), variable.isConstant(),
                               llvm::GlobalValue::ExternalLinkage, nullptr, "", &variable,
                               llvm::GlobalValue::NotThreadLocal, variable.getAddressSpace());
  declaration->setAlignment(variable.getAlign());
  declaration->takeName(&variable);
  variable.replaceAllUsesWith(declaration);
  variable.setName(definition_prefix + declaration->getName());
  variable.setLinkage(llvm::GlobalValue::ExternalLinkage);
}

// The name in a line such as `.visible .global .align 8 .u64 name[2] = {..};`, or "".
StringRef variable_name(StringRef line, StringRef linkage) {
  if (!line.starts_with(linkage)) return "";
  return line.take_front(line.find_first_of("[=;")).rtrim().rsplit(' ').second;
}

}  // namespace

void split_cyclic_variables(llvm::Module& module) {
  CycleSearch search;
  for (llvm::GlobalVariable& variable : module.globals()) search.visit(variable);
  for (llvm::GlobalVariable* variable : search.found()) split(*variable);
}

std::string join_cyclic_variables(const std::string& ptx) {
  if (!StringRef(ptx).contains(definition_prefix)) return ptx;
  llvm::SmallVector<std::string> lines;
  llvm::StringMap<std::size_t> declarations;
  for (const StringRef line : llvm::split(ptx, '\n')) {
    lines.push_back(line.str());
    if (const StringRef name = variable_name(line, ".extern "); !name.empty())
      declarations[name] = lines.size() - 1;
    StringRef name = variable_name(line, ".visible ");
    if (!name.consume_front(definition_prefix)) continue;
    const auto declaration = declarations.find(name);
    if (declaration == declarations.end())
      throw Error(concat("the backend did not declare `", name.str(), "` ahead of its definition"));
    lines.back().erase(line.find(definition_prefix), definition_prefix.size());
    // The two must agree in their type, where the backends declare everything as bytes.
    const StringRef shape = StringRef(lines.back()).split(' ').second.split('=').first.rtrim();
    lines[declaration->second] = concat(".extern ", shape.str(), ";");
  }
  return llvm::join(lines, "\n");
}

}  // namespace oxide::backend
