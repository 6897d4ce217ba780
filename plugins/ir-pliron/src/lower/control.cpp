#include "dialect/kernels.hpp"
#include "lower/lowering.hpp"

namespace oxide::mir {
namespace {

LLVM::LLVMFunctionType function_type(Lowering& b, mlir::TypeRange inputs, mlir::TypeRange results) {
  return LLVM::LLVMFunctionType::get(b.packed_type(results), llvm::to_vector(inputs));
}

Replacement lower_func(FuncOp op, Lowering& b) {
  const bool external = op.isPublic() || op.isExternal();
  auto function = LLVM::LLVMFuncOp::create(b, op.getSymName(),
                                           function_type(b, op.getArgumentTypes(), op.getResultTypes()),
                                           external ? LLVM::Linkage::External : LLVM::Linkage::Internal);
  function.setArgAttrsAttr(op.getArgAttrsAttr());
  function.setNoUnwind(true);
  // Any function may hold a barrier. LLVM drops this from those that it can prove do not.
  function.setConvergent(true);
  function.setAlwaysInline(op.getInlining() == Inlining::always);
  function.setInlineHint(op.getInlining() == Inlining::hint);
  function.setNoInline(op.getInlining() == Inlining::never);
  if (op.getCold()) function.setPassthroughAttr(b.getStrArrayAttr({"cold"}));
  if (op.getKernel()) function->setAttr("nvvm.kernel", b.getUnitAttr());
  if (const mlir::Attribute frozen = op->getAttr(frozen_attribute))
    function.setPassthroughAttr(b.getArrayAttr(b.getArrayAttr({b.getStringAttr("oxide-frozen"), frozen})));
  for (const mlir::NamedAttribute attribute : op->getDiscardableAttrs()) {
    if (attribute.getName().strref().starts_with("nvvm."))
      function->setAttr(attribute.getName(), attribute.getValue());
  }
  function.getBody().takeBody(op.getBody());
  return {};
}

Replacement lower_call(CallOp op, Lowering& b) {
  const auto type = function_type(b, op.getArgs().getTypes(), op.getResultTypes());
  return b.unpack(LLVM::CallOp::create(b, type, op.getCalleeAttr(), op.getArgs()).getResults());
}

Replacement lower_call_indirect(CallIndirectOp op, Lowering& b) {
  auto call = LLVM::CallOp::create(b, function_type(b, op.getArgs().getTypes(), op.getResultTypes()),
                                   op.getOperands());
  call.setConvergent(true);
  return b.unpack(call.getResults());
}

// A bare `unreachable` would let LLVM delete the test that leads to it.
void trap(Lowering& b) {
  LLVM::Trap::create(b);
  LLVM::UnreachableOp::create(b);
}

Replacement lower_check(CheckOp op, Lowering& b) {
  mlir::Block* before = op->getBlock();
  mlir::Block* after = before->splitBlock(op);
  mlir::Block* failure = b.createBlock(before->getParent(), before->getParent()->end());
  trap(b);
  b.setInsertionPointToEnd(before);
  LLVM::CondBrOp::create(b, op.getCondition(), after, failure);
  return {};
}

Replacement lower_assume(AssumeOp op, Lowering& b) {
  LLVM::AssumeOp::create(b, op.getCondition());
  return {};
}

Replacement lower_return(ReturnOp op, Lowering& b) {
  if (op.getValues().size() < 2) {
    LLVM::ReturnOp::create(b, op.getValues());
    return {};
  }
  mlir::Value packed = LLVM::PoisonOp::create(b, b.packed_type(op.getValues().getTypes()));
  for (const auto [i, value] : llvm::enumerate(op.getValues())) {
    packed = LLVM::InsertValueOp::create(b, packed, value, static_cast<std::int64_t>(i));
  }
  LLVM::ReturnOp::create(b, packed);
  return {};
}

Replacement lower_goto(GotoOp op, Lowering& b) {
  LLVM::BrOp::create(b, op.getValues(), op.getTarget());
  return {};
}

Replacement lower_switch(SwitchOp op, Lowering& b) {
  const auto cases = llvm::to_vector(op.getCases().getAsValueRange<mlir::IntegerAttr>());
  const mlir::Type type = op.getValue().getType();
  // MLIR clamps the cases of an llvm.switch to 64 bits when it writes LLVM IR, so wider ones are compared.
  if (cases.size() > 1 && bits_of(type) <= 64) {
    LLVM::SwitchOp::create(b, op.getValue(), op.getOtherwise(), mlir::ValueRange(), cases, op.getTargets(),
                           llvm::SmallVector<mlir::ValueRange>(cases.size()));
    return {};
  }
  for (const auto [value, target] : llvm::zip_equal(cases, op.getTargets())) {
    const mlir::OpBuilder::InsertPoint here = b.saveInsertionPoint();
    mlir::Block* next = b.createBlock(op.getOtherwise());
    b.restoreInsertionPoint(here);
    const mlir::Value matches = LLVM::ICmpOp::create(b, LLVM::ICmpPredicate::eq, op.getValue(),
                                                     LLVM::ConstantOp::create(b, type, value));
    LLVM::CondBrOp::create(b, matches, target, next);
    b.setInsertionPointToEnd(next);
  }
  LLVM::BrOp::create(b, op.getOtherwise());
  return {};
}

Replacement lower_panic(PanicOp /*op*/, Lowering& b) {
  trap(b);
  return {};
}

Replacement lower_unreachable(UnreachableOp /*op*/, Lowering& b) {
  LLVM::UnreachableOp::create(b);
  return {};
}

}  // namespace

void add_control_patterns(Patterns& patterns) {
  patterns.add(lower_func, lower_call, lower_call_indirect, lower_check, lower_assume, lower_return,
               lower_goto, lower_switch, lower_panic, lower_unreachable);
}

}  // namespace oxide::mir
