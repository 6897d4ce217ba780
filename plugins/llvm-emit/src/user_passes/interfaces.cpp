#include "user_passes/interfaces.hpp"

#include <llvm/Support/JSON.h>

#include <oxide/backend/module.hpp>
#include <oxide/support/text.hpp>
#include <oxide/user_passes.hpp>

namespace oxide::llvm_emit {
namespace {

constexpr std::int64_t attribute_version = 1;
constexpr const char* see_docs = "docs/passes.md says how a pass appends a buffer";

[[noreturn]] void refuse(const llvm::Function& kernel, const std::string& problem) {
  throw Error(concat("a pass left the kernel `", kernel.getName().str(), "` with ", problem), see_docs);
}

// From a name such as `u64`. manifest::check refuses what this does not know.
manifest::Type number_type(llvm::StringRef name) {
  manifest::Type type{.name = name.str()};
  unsigned bits = 0;
  if (name.empty() || name.drop_front().getAsInteger(10, bits) || bits % 8 != 0) return type;
  type.size = type.align = bits / 8;
  if (name[0] == 'u') type.kind = manifest::Kind::unsigned_integer;
  if (name[0] == 'i') type.kind = manifest::Kind::signed_integer;
  if (name[0] == 'f') type.kind = manifest::Kind::floating;
  return type;
}

struct Declared {
  std::uint64_t parameter = 0;
  manifest::AppendedBuffer buffer;
};

Declared read_attribute(const llvm::Function& kernel, llvm::StringRef name, llvm::StringRef text) {
  const std::string subject = concat("an attribute `", buffer_attribute_prefix, name.str(), "` ");
  const auto require = [&](llvm::Error problem) {
    if (problem) refuse(kernel, subject + "that is wrong: " + llvm::toString(std::move(problem)));
  };
  llvm::Expected<llvm::json::Value> value = llvm::json::parse(text);
  require(value.takeError());
  llvm::json::Path::Root root("attribute");
  llvm::json::ObjectMapper fields(*value, root);
  std::int64_t version = 0;
  if (!fields || !fields.map("version", version)) require(root.getError());
  if (version != attribute_version)
    refuse(kernel,
           concat(subject, "of version ", version, ", and this release reads version ", attribute_version));
  Declared declared{.buffer = {.name = name.str()}};
  std::string element;
  if (!fields.map("parameter", declared.parameter) || !fields.map("element", element) ||
      !fields.map("count", declared.buffer.count) ||
      !fields.mapOptional("description", declared.buffer.description))
    require(root.getError());
  declared.buffer.element = number_type(element);
  return declared;
}

bool is_address(const llvm::Argument& parameter) {
  return parameter.getType()->isPointerTy() && !parameter.hasByValAttr() &&
         parameter.getType()->getPointerAddressSpace() <= backend::space::global;
}

// In the order of their parameters, which are the kernel's last.
std::vector<manifest::AppendedBuffer> appended_buffers(const llvm::Function& kernel) {
  std::vector<Declared> all;
  for (const llvm::Attribute& attribute : kernel.getAttributes().getFnAttrs()) {
    if (!attribute.isStringAttribute()) continue;
    if (llvm::StringRef name = attribute.getKindAsString(); name.consume_front(buffer_attribute_prefix))
      all.push_back(read_attribute(kernel, name, attribute.getValueAsString()));
  }
  std::ranges::sort(all, {}, &Declared::parameter);
  std::vector<manifest::AppendedBuffer> buffers;
  for (const auto& [parameter, buffer] : all) {
    if (parameter >= kernel.arg_size() || kernel.arg_size() - parameter != all.size() - buffers.size() ||
        !is_address(*kernel.getArg(parameter))) {
      refuse(kernel, concat("a buffer `", buffer.name, "` in parameter ", parameter,
                            ", but appended buffers must be its last parameters, and each a pointer"));
    }
    buffers.push_back(buffer);
  }
  try {
    manifest::check(buffers);
  } catch (const std::invalid_argument& problem) {
    refuse(kernel, concat("a buffer that cannot be launched: ", problem.what()));
  }
  return buffers;
}

llvm::FunctionType* own_type(const llvm::Function& function) {
  const std::size_t appended = backend::is_kernel(function) ? appended_buffers(function).size() : 0;
  return llvm::FunctionType::get(function.getReturnType(),
                                 function.getFunctionType()->params().drop_back(appended),
                                 function.isVarArg());
}

bool is_interface(const llvm::Function& function) {
  return !function.isDeclaration() && !function.hasLocalLinkage() &&
         (backend::is_kernel(function) || backend::is_linked(function));
}

}  // namespace

Interfaces::Interfaces(const llvm::Module& module) {
  for (const llvm::Function& function : llvm::make_filter_range(module, is_interface))
    signatures_[function.getName().str()] = {own_type(function), backend::is_kernel(function)};
}

void Interfaces::require_kept(const llvm::Module& module, const std::string& culprit) const {
  for (const auto& [name, signature] : signatures_) {
    const std::string subject =
        concat(signature.is_kernel ? "the kernel `" : "the exported function `", name, "`");
    const llvm::Function* function = module.getFunction(name);
    if (function == nullptr || !is_interface(*function) ||
        backend::is_kernel(*function) != signature.is_kernel)
      throw Error(concat(culprit, " removed ", subject), "keep its name, linkage and calling convention");
    if (const llvm::FunctionType* type = own_type(*function); type != signature.type) {
      throw Error(
          concat(culprit, " changed the parameters of ", subject, " without declaring a buffer\n  from ",
                 backend::to_text(*signature.type), "\n  to   ", backend::to_text(*type)),
          see_docs);
    }
  }
}

void record_appended_buffers(const llvm::Module& module, manifest::Manifest& described) {
  for (manifest::Kernel& kernel : described.kernels) {
    const llvm::Function* entry = module.getFunction(kernel.name);
    if (entry == nullptr) continue;
    std::vector<manifest::AppendedBuffer> buffers = appended_buffers(*entry);
    if (buffers.empty()) continue;
    std::size_t slots = 0;
    for (const manifest::Parameter& parameter : kernel.parameters) slots += parameter.slots.size();
    if (const std::size_t own = entry->arg_size() - buffers.size(); own != slots)
      refuse(*entry, concat(own, " parameters before its appended buffers, where the manifest has ", slots));
    kernel.appended_buffers = std::move(buffers);
  }
}

}  // namespace oxide::llvm_emit
