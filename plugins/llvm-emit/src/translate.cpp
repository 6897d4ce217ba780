#include "translate.hpp"

#include <mlir/Dialect/LLVMIR/LLVMDialect.h>
#include <mlir/Dialect/LLVMIR/Transforms/Passes.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Pass/PassManager.h>
#include <mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h>
#include <mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h>
#include <mlir/Target/LLVMIR/Dialect/NVVM/NVVMToLLVMIRTranslation.h>
#include <mlir/Target/LLVMIR/Export.h>

#include <oxide/backend/module.hpp>
#include <oxide/plugin.hpp>
#include <oxide/support/text.hpp>

namespace oxide::llvm_emit {
namespace {

std::string describe(const mlir::Diagnostic& diagnostic) {
  auto place = diagnostic.getLocation()->findInstanceOf<mlir::FileLineColLoc>();
  if (!place) return diagnostic.str();
  return concat(place.getFilename().str(), ":", place.getLine(), ":", place.getColumn(), ": ",
                diagnostic.str());
}

// The translation needs the layout, for the alignments that the operations leave out.
void declare_target(mlir::ModuleOp module, llvm::LLVMContext& llvm_context) {
  llvm::Module model("", llvm_context);
  backend::set_target(model);
  module->setAttr(mlir::LLVM::LLVMDialect::getDataLayoutAttrName(),
                  mlir::StringAttr::get(module.getContext(), model.getDataLayoutStr()));
}

}  // namespace

std::unique_ptr<llvm::Module> translate(const std::filesystem::path& path, llvm::LLVMContext& llvm_context) {
  mlir::DialectRegistry registry;
  mlir::registerBuiltinDialectTranslation(registry);
  mlir::registerLLVMDialectTranslation(registry);
  mlir::registerNVVMDialectTranslation(registry);
  mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
  context.loadAllAvailableDialects();
  context.printOpOnDiagnostic(false);
  std::vector<std::string> problems;
  const mlir::ScopedDiagnosticHandler handler(
      &context, [&](const mlir::Diagnostic& diagnostic) { problems.push_back(describe(diagnostic)); });

  const auto source = mlir::parseSourceFile<mlir::ModuleOp>(path.string(), &context);
  mlir::PassManager passes(&context);
  passes.addPass(mlir::LLVM::createDIScopeForLLVMFuncOpPass());
  std::unique_ptr<llvm::Module> module;
  if (source && mlir::succeeded(passes.run(*source))) {
    declare_target(*source, llvm_context);
    module = mlir::translateModuleToLLVMIR(*source, llvm_context, "kernels");
  }
  if (!module) {
    throw Error(join(problems, "\n"), "the input must be valid MLIR, in the `llvm` and `nvvm` dialects only");
  }
  backend::set_target(*module);
  backend::verify(*module, "the translation of " + path.string());
  return module;
}

}  // namespace oxide::llvm_emit
