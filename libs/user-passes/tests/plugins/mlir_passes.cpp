// Passes that know only MLIR's own interfaces, as a vendor's would. They work before and after lowering.
#include <mlir/Interfaces/FunctionInterfaces.h>
#include <mlir/Pass/PassRegistry.h>
#include <mlir/Tools/Plugins/PassPlugin.h>

namespace {

struct Edit : mlir::PassWrapper<Edit, mlir::OperationPass<mlir::ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Edit)

  Edit() = default;
  Edit(const Edit& other) : PassWrapper(other) {}
  llvm::StringRef getArgument() const override { return "edit"; }

  void runOnOperation() override {
    auto kernel = getOperation().lookupSymbol<mlir::FunctionOpInterface>("k");
    if (how == "increment") increment_constants();
    if (how == "warn") kernel.emitWarning() << "saw " << kernel->getName();
    if (how == "fail") {
      kernel.emitError("not to my taste");
      signalPassFailure();
    }
    if (how == "remove") kernel.erase();
    if (how == "break") {
      kernel.front().getTerminator()->erase();
      markAllAnalysesPreserved();
    }
    if (how == "append" || how == "declare") append_pointer(mlir::cast<mlir::LLVM::LLVMFuncOp>(*kernel));
  }

  void append_pointer(mlir::LLVM::LLVMFuncOp kernel) {
    const std::string text = R"({"version":1,"element":"i16","count":3,"parameter":)" +
                             std::to_string(kernel.getNumArguments()) + "}";
    mlir::Block& entry = kernel.front();
    entry.addArgument(mlir::LLVM::LLVMPointerType::get(&getContext()), kernel.getLoc());
    kernel.setFunctionType(mlir::LLVM::LLVMFunctionType::get(kernel.getFunctionType().getReturnType(),
                                                             llvm::to_vector(entry.getArgumentTypes())));
    kernel.removeArgAttrsAttr();
    mlir::Builder builder(&getContext());
    if (how == "declare")
      kernel.setPassthroughAttr(builder.getArrayAttr(builder.getStrArrayAttr({"oxide-buffer.marks", text})));
  }

  // Those from 1000 to 1999.
  void increment_constants() {
    getOperation().walk([](mlir::Operation* op) {
      const auto value = op->getAttrOfType<mlir::IntegerAttr>("value");
      if (value && value.getValue().uge(1000) && value.getValue().ult(2000))
        op->setAttr("value", mlir::IntegerAttr::get(value.getType(), value.getValue() + 1));
    });
  }

  Option<std::string> how{*this, "how"};
};

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): MLIR looks for this name.
extern "C" __attribute__((visibility("default"))) mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "test-passes", "1", [] { mlir::PassRegistration<Edit>(); }};
}
