#include "dialect/dialect.hpp"

#include <llvm/ADT/TypeSwitch.h>
#include <mlir/IR/DialectImplementation.h>
#include <mlir/Interfaces/FunctionImplementation.h>

#include "dialect.cpp.inc"
#include "enums.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "attributes.cpp.inc"
#define GET_OP_CLASSES
#include "ops.cpp.inc"

namespace oxide::mir {

void MirDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "attributes.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "ops.cpp.inc"
      >();
}

unsigned bits_of(mlir::Type scalar) {
  return is_pointer(scalar) ? pointer_bytes * 8 : scalar.getIntOrFloatBitWidth();
}

mlir::ParseResult FuncOp::parse(mlir::OpAsmParser& parser, mlir::OperationState& result) {
  const auto make_type = [](mlir::Builder& builder, llvm::ArrayRef<mlir::Type> inputs,
                            llvm::ArrayRef<mlir::Type> results, mlir::function_interface_impl::VariadicFlag,
                            std::string&) { return builder.getFunctionType(inputs, results); };
  return mlir::function_interface_impl::parseFunctionOp(
      parser, result, /*allowVariadic=*/false, getFunctionTypeAttrName(result.name), make_type,
      getArgAttrsAttrName(result.name), getResAttrsAttrName(result.name));
}

void FuncOp::print(mlir::OpAsmPrinter& p) {
  mlir::function_interface_impl::printFunctionOp(p, *this, /*isVariadic=*/false, getFunctionTypeAttrName(),
                                                 getArgAttrsAttrName(), getResAttrsAttrName());
}

mlir::SuccessorOperands GotoOp::getSuccessorOperands(unsigned /*index*/) {
  return mlir::SuccessorOperands(getValuesMutable());
}

llvm::SmallVector<RelocationAttr> GlobalOp::pointers() {
  if (!getRelocationsAttr()) return {};
  return llvm::to_vector(getRelocationsAttr().getAsRange<RelocationAttr>());
}

}  // namespace oxide::mir
