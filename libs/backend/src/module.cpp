#include "oxide/backend/module.hpp"

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Verifier.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/TargetParser/Triple.h>

#include <oxide/plugin.hpp>
#include <oxide/support/text.hpp>

namespace oxide::backend {
namespace {

llvm::Triple nvptx() {
  return llvm::Triple("nvptx64-nvidia-cuda");
}

// Rust's legacy mangling is C++'s, with a hash as the last part and its own escapes inside the others.
std::string tidy_legacy_name(llvm::StringRef name) {
  constexpr std::size_t hash_digits = 16;
  const auto [path, hash] = name.rsplit("::h");
  if (hash.size() != hash_digits) return name.str();
  static const std::pair<llvm::StringRef, llvm::StringRef> escapes[] = {
      {"_$LT$", "<"}, {"$LT$", "<"},  {"$GT$", ">"},  {"$RF$", "&"},  {"$BP$", "*"},  {"$LP$", "("},
      {"$RP$", ")"},  {"$C$", ","},   {"$u20$", " "}, {"$u5b$", "["}, {"$u5d$", "]"}, {"_$u7b$", "{"},
      {"$u7b$", "{"}, {"$u7d$", "}"}, {"$u3b$", ";"}, {"$u2b$", "+"}, {"..", "::"}};
  std::string tidy;
  for (llvm::StringRef rest = path; !rest.empty();) {
    const auto* escape =
        llvm::find_if(escapes, [&](const auto& pair) { return rest.starts_with(pair.first); });
    const bool plain = escape == std::end(escapes);
    tidy += plain ? rest.take_front() : escape->second;
    rest = rest.drop_front(plain ? 1 : escape->first.size());
  }
  return tidy;
}

}  // namespace

std::unique_ptr<llvm::Module> read_module(const std::filesystem::path& path, llvm::LLVMContext& context) {
  // The parser needs the layout already, for the alignments that the text leaves out.
  const llvm::ParserCallbacks layout(
      [](llvm::StringRef, llvm::StringRef) { return std::optional(nvptx().computeDataLayout()); });
  llvm::SMDiagnostic problem;
  std::unique_ptr<llvm::Module> module = llvm::parseIRFile(path.string(), problem, context, layout);
  if (!module) {
    throw Error(concat(path.string(), ":", problem.getLineNo(), ":", problem.getColumnNo() + 1, ": ",
                       problem.getMessage().str()));
  }
  const llvm::Triple& triple = module->getTargetTriple();
  if (!triple.empty() && triple.getArch() != llvm::Triple::nvptx64) {
    throw Error(concat(path.string(), " is for ", triple.str(), ", not for ", nvptx().str()));
  }
  set_target(*module);
  verify(*module, path.string());
  return module;
}

void set_target(llvm::Module& module) {
  module.setTargetTriple(nvptx());
  module.setDataLayout(nvptx().computeDataLayout());
}

void verify(const llvm::Module& module, const std::string& what) {
  std::string findings;
  llvm::raw_string_ostream out(findings);
  if (llvm::verifyModule(module, &out)) throw Error(concat(what, " is not valid LLVM IR:\n", findings));
}

bool is_kernel(const llvm::Function& function) {
  return function.getCallingConv() == llvm::CallingConv::PTX_Kernel;
}

bool is_linked(const llvm::Function& function) {
  return function.hasFnAttribute("oxide-linked");
}

bool only_traps(const llvm::BasicBlock* block) {
  const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&block->front());
  return call != nullptr && call->getIntrinsicID() == llvm::Intrinsic::trap &&
         llvm::isa<llvm::UnreachableInst>(call->getNextNode());
}

std::string source_name(llvm::StringRef symbol) {
  return tidy_legacy_name(llvm::demangle(symbol));
}

void reject(const llvm::Instruction& at, const std::string& problem, const std::string& fix) {
  std::string message = concat(problem, ", in `", source_name(at.getFunction()->getName()), "`");
  const char* lead = "\n  at ";
  for (const llvm::DILocation* place = at.getDebugLoc(); place != nullptr; place = place->getInlinedAt()) {
    const auto file = std::filesystem::path(place->getDirectory().str()) / place->getFilename().str();
    message += concat(lead, file.string(), ":", place->getLine(), ":", place->getColumn());
    lead = "\n  called from ";
  }
  throw Error(message, fix);
}

void replace(llvm::Instruction& instruction, llvm::Value* value) {
  if (!instruction.use_empty()) instruction.replaceAllUsesWith(value);
  instruction.eraseFromParent();
}

}  // namespace oxide::backend
