#include "sharing.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>

#include <algorithm>
#include <map>
#include <oxide/backend/module.hpp>
#include <oxide/plugin.hpp>
#include <oxide/support/digest.hpp>
#include <oxide/support/text.hpp>

namespace oxide::ptx_pick {
namespace {

using llvm::Function;
using llvm::GlobalVariable;

/// All that some kernels name, directly or not.
struct Reach {
  llvm::SetVector<llvm::Constant*> constants;
  llvm::SetVector<Function*> pointed_to;
  llvm::SetVector<llvm::CallInst*> indirect_calls;

  void add(llvm::Constant* root) {
    std::size_t next = constants.size();
    for (constants.insert(root); next < constants.size(); ++next) {
      if (auto* function = llvm::dyn_cast<Function>(constants[next])) {
        for (llvm::Instruction& instruction : llvm::instructions(function)) follow(instruction);
      } else {
        follow(*constants[next]);
      }
    }
  }

  auto variables() const {
    return llvm::map_range(llvm::make_filter_range(constants, llvm::IsaPred<GlobalVariable>),
                           llvm::CastTo<GlobalVariable>);
  }

 private:
  void follow(llvm::User& user) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(&user);
    if (call != nullptr && call->isIndirectCall()) indirect_calls.insert(call);
    for (llvm::Use& operand : user.operands()) {
      if (auto* constant = llvm::dyn_cast<llvm::Constant>(operand)) constants.insert(constant);
      auto* function = llvm::dyn_cast<Function>(operand);
      if (function != nullptr && (call == nullptr || !call->isCallee(&operand))) pointed_to.insert(function);
    }
  }
};

bool is_word(const llvm::Type* type) {
  return type->isPointerTy() || type->isFloatTy() || type->isDoubleTy() || type->isIntegerTy(32) ||
         type->isIntegerTy(64);
}

// The rest travels in pieces with libNVVM, and whole with llc.
bool is_passed_alike(const llvm::Type* type) {
  if (type->isStructTy()) return type->getStructNumElements() > 1 && llvm::all_of(type->subtypes(), is_word);
  return is_word(type) || type->isVoidTy() || type->isIntegerTy(1) || type->isIntegerTy(8) ||
         type->isIntegerTy(16);
}

bool is_called_alike(const Function& function) {
  const auto asks_more = [&](llvm::Attribute::AttrKind kind) {
    return function.getAttributes().hasAttrSomewhere(kind);
  };
  return !function.isVarArg() && llvm::all_of(function.getFunctionType()->subtypes(), is_passed_alike) &&
         !asks_more(llvm::Attribute::ZExt) && !asks_more(llvm::Attribute::SExt) &&
         !asks_more(llvm::Attribute::ByVal);
}

bool is_per_block(const GlobalVariable& variable) {
  return variable.getAddressSpace() == backend::space::shared;
}

// Whether a second copy could be noticed. Rust promises one address to a static, and none to a constant.
bool is_unique(const GlobalVariable& variable) {
  if (variable.isDeclaration() || is_per_block(variable)) return false;
  if (!variable.isConstant()) return true;
  llvm::StringRef name = variable.getName();
  const bool is_rust_constant = name.consume_front("rust_constant_") && llvm::all_of(name, llvm::isDigit);
  return !variable.hasAtLeastLocalUnnamedAddr() && !is_rust_constant;
}

std::string subject(const Side& side) {
  if (side.kernels.empty()) return concat("the module's statics and exports (", side.name, ")");
  return concat("`", join(side.kernels, "`, `"), "` (", side.name, ")");
}

class Planner {
 public:
  explicit Planner(const std::vector<Side>& sides) {
    for (const Side& side : sides) add(side);
  }

  Sharing plan() {
    // The side that defines a common variable brings in what that points to, which may be common in turn.
    for (std::size_t known = 0;; known = common_.size()) {
      for_each_pair([&](const Member& a, const Member& b) { find_common_variables(a, b); });
      if (common_.size() == known) break;
      for (GlobalVariable* variable : common_)
        std::ranges::find(members_, variable->getParent(), &Member::module)->reach.add(variable);
    }
    for_each_pair([&](const Member& a, const Member& b) {
      check_calls(a, b);
      if (a.module != b.module) check_variables_apart(a, b);
    });
    Sharing sharing;
    for (const GlobalVariable& variable : members_[0].module->globals()) {
      if (is_public(variable)) sharing.variables.insert(variable.getName().str());
    }
    for (GlobalVariable* variable : common_) {
      variable->setLinkage(llvm::GlobalValue::ExternalLinkage);
      variable->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::None);
      // With a kernel's name, because modules that are linked together each need their own.
      variable->setName(concat("oxide_common_", sharing.variables.size(), "_", members_[1].side->kernels[0]));
      sharing.variables.insert(variable->getName().str());
    }
    for (const Member& member : members_) {
      const bool changed = llvm::is_contained(
          llvm::map_range(common_, [](GlobalVariable* it) { return it->getParent(); }), member.module);
      sharing.modules.push_back(changed ? backend::to_text(*member.module) : "");
    }
    return sharing;
  }

 private:
  struct Member {
    const Side* side;
    llvm::Module* module;  ///< Sides whose modules are equal have the same one.
    Reach reach;
  };

  void for_each_pair(llvm::function_ref<void(const Member&, const Member&)> visit) const {
    for (const Member& a : members_) {
      for (const Member& b : members_) {
        if (&a != &b) visit(a, b);
      }
    }
  }

  static bool is_public(const GlobalVariable& variable) {
    return !variable.isDeclaration() && !variable.hasLocalLinkage() && !variable.hasAppendingLinkage();
  }

  void add(const Side& side) {
    std::unique_ptr<llvm::Module>& module = modules_[sha256_of_file(side.llvm_ir)];
    if (!module) module = backend::read_module(side.llvm_ir, context_);
    if (!module->getModuleInlineAsm().empty())
      throw Error("cannot tell what the kernels share, because the module has PTX outside its functions",
                  fix);
    Member& member = members_.emplace_back(Member{&side, module.get()});
    for (const std::string& name : side.kernels) {
      Function* kernel = module->getFunction(name);
      if (kernel == nullptr) throw Error(concat("with ", side.name, " there is no kernel `", name, "`"), fix);
      member.reach.add(kernel);
    }
    if (members_.size() > 1) return;
    for (GlobalVariable& variable : module->globals()) {
      if (is_public(variable)) member.reach.add(&variable);
    }
    for (Function& function : *module) {
      if (!function.isDeclaration() && !function.hasLocalLinkage() && !backend::is_kernel(function))
        member.reach.add(&function);
    }
  }

  [[noreturn]] static void refuse(const Member& a, const Member& b, const std::string& reason) {
    throw Error(
        concat("cannot put ", subject(*a.side), " and ", subject(*b.side), " in one module: ", reason), fix);
  }

  // A pointer may travel through any memory, so any call of its type may get it.
  static void check_calls(const Member& caller, const Member& owner) {
    for (const llvm::CallInst* call : caller.reach.indirect_calls) {
      for (const Function* function : owner.reach.pointed_to) {
        const bool same_module = caller.module == owner.module;
        if (same_module && (caller.side->backend == owner.side->backend || is_called_alike(*function) ||
                            function->getFunctionType() != call->getFunctionType())) {
          continue;
        }
        refuse(caller, owner,
               concat("a call through a pointer might reach the other's `",
                      backend::source_name(function->getName()), "`, and ",
                      same_module ? "the backends pass its arguments or result differently"
                                  : "they were compiled differently before the backend"));
      }
    }
  }

  void find_common_variables(const Member& a, const Member& b) {
    // Two kernels never run in one block, so shared memory meets only through a call into the other side.
    Reach callable;
    if (!a.reach.indirect_calls.empty()) {
      for (Function* function : b.reach.pointed_to) callable.add(function);
    }
    for (GlobalVariable* variable : a.reach.variables()) {
      if (!variable->hasLocalLinkage() || !b.reach.constants.contains(variable)) continue;
      if (is_unique(*variable) || (is_per_block(*variable) && callable.constants.contains(variable)))
        common_.insert(variable);
    }
  }

  // Each module's optimizer may have split or renamed its private variables in its own way.
  void check_variables_apart(const Member& a, const Member& b) const {
    const std::string cause = "`, and they were compiled differently before the backend";
    for (const GlobalVariable* own : a.reach.variables()) {
      if (is_public(*own)) {
        const GlobalVariable* kept = members_[0].module->getNamedGlobal(own->getName());
        if (kept == nullptr || !is_public(*kept) || shape_of(*kept) != shape_of(*own))
          refuse(a, b, "they disagree on the static `" + own->getName().str() + cause);
        continue;
      }
      for (const GlobalVariable* other : b.reach.variables()) {
        if (!is_unique(*own) || !is_unique(*other) || is_public(*other)) continue;
        if (own->getName() == other->getName() || (!own->isConstant() && !other->isConstant()))
          refuse(a, b, "both may use the static `" + own->getName().str() + cause);
      }
    }
  }

  static std::string shape_of(const GlobalVariable& variable) {
    return concat(variable.getAddressSpace(), " ", variable.getAlign().valueOrOne().value(), " ",
                  variable.getDataLayout().getTypeAllocSize(variable.getValueType()).getFixedValue());
  }

  static constexpr const char* fix =
      "give these kernels one winner in the record, or take them out of it, or move them to separate crates";

  llvm::LLVMContext context_;
  std::map<std::string, std::unique_ptr<llvm::Module>> modules_;
  std::vector<Member> members_;
  llvm::SetVector<GlobalVariable*> common_;
};

}  // namespace

Sharing plan_sharing(const std::vector<Side>& sides) {
  return Planner(sides).plan();
}

}  // namespace oxide::ptx_pick
