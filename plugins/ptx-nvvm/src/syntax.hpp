// Types and constants in LLVM 7's syntax. Every pointer value is an `i8*` of its address space, and is cast
// where it is used. Each function throws oxide::Error on what LLVM 7 cannot say.
#pragma once

#include <llvm/IR/Constants.h>
#include <llvm/IR/GlobalVariable.h>

#include <string>

namespace oxide::ptx_nvvm {

std::string type_text(const llvm::Type* type);
std::string pointer_to(const std::string& pointee, unsigned address_space);

/// An array of the size of `type`, which stands for it in memory so that no data layout comes into play.
/// libNVVM copies an array element by element, so these are as wide as `align` allows.
std::string storage_text(llvm::Type* type, llvm::Align align, const llvm::DataLayout& layout);
llvm::Align byval_align(llvm::AttributeSet attributes, const llvm::DataLayout& layout);

/// A `byval` parameter points to its storage. The others have their own type.
std::string parameter_text(llvm::Type* type, llvm::AttributeSet attributes, const llvm::DataLayout& layout);
std::string signature_text(const llvm::FunctionType* type, const llvm::AttributeList& attributes,
                           const llvm::DataLayout& layout);

std::string name_text(const llvm::GlobalValue& symbol);
/// The symbol with its declared type, such as `[4 x i8] addrspace(1)* @table`.
std::string symbol_text(const llvm::GlobalValue& symbol);

std::string constant_text(const llvm::Constant& constant, const llvm::DataLayout& layout);

std::string string_text(llvm::StringRef text);

}  // namespace oxide::ptx_nvvm
