#include "metadata.hpp"

#include <oxide/support/text.hpp>

#include "syntax.hpp"

namespace oxide::ptx_nvvm {

std::string Metadata::add(const std::string& node) {
  nodes_.push_back(node);
  return concat("!", nodes_.size() - 1);
}

void Metadata::add_to(const std::string& name, const std::string& node) {
  lists_[name].push_back(add(node));
}

std::string Metadata::once(const llvm::Metadata* original, llvm::function_ref<std::string()> write) {
  if (const auto known = references_.find(original); known != references_.end()) return known->second;
  std::string reference = write();
  references_[original] = reference;
  return reference;
}

std::string Metadata::file(const llvm::DIFile* file) {
  return once(file, [&] {
    return add(concat("!DIFile(filename: ", string_text(file != nullptr ? file->getFilename() : "unknown"),
                      ", directory: ", string_text(file != nullptr ? file->getDirectory() : ""), ")"));
  });
}

std::string Metadata::subprogram(const llvm::DISubprogram& subprogram) {
  const std::string source = file(subprogram.getFile());
  if (unit_.empty()) {
    add_to("llvm.dbg.cu", concat("distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: ", source,
                                 ", isOptimized: true, emissionKind: DebugDirectivesOnly)"));
    unit_ = lists_["llvm.dbg.cu"].back();
    add_to("llvm.module.flags", R"(!{i32 2, !"Debug Info Version", i32 3})");
    subroutine_type_ = add("!DISubroutineType(types: !{})");
  }
  const std::string name = string_text(subprogram.getName());
  return add(concat("distinct !DISubprogram(name: ", name, ", linkageName: ", name, ", scope: ", source,
                    ", file: ", source, ", line: ", subprogram.getLine(), ", type: ", subroutine_type_,
                    ", isDefinition: true, scopeLine: ", subprogram.getScopeLine(),
                    ", isOptimized: true, unit: ", unit_, ")"));
}

std::string Metadata::scope(const llvm::DILocalScope& scope) {
  return once(&scope, [&] {
    const llvm::DISubprogram* function = scope.getSubprogram();
    if (function == &scope) return subprogram(*function);
    const std::string parent = this->scope(*function);
    return add(concat("!DILexicalBlockFile(scope: ", parent, ", file: ", file(scope.getFile()),
                      ", discriminator: 0)"));
  });
}

std::string Metadata::location(const llvm::DILocation& location) {
  return once(&location, [&] {
    const llvm::DILocation* caller = location.getInlinedAt();
    const std::string inlined = caller != nullptr ? ", inlinedAt: " + this->location(*caller) : "";
    return add(concat(location.isDistinct() ? "distinct " : "", "!DILocation(line: ", location.getLine(),
                      ", column: ", location.getColumn(), ", scope: ", scope(*location.getScope()), inlined,
                      ")"));
  });
}

std::string Metadata::loop(const llvm::MDNode& loop) {
  return once(&loop, [&] {
    std::string hints;
    for (const llvm::MDOperand& operand : llvm::drop_begin(loop.operands())) {
      const auto* hint = llvm::dyn_cast_or_null<llvm::MDTuple>(operand.get());
      if (hint == nullptr || hint->getNumOperands() == 0) continue;
      const auto* label = llvm::dyn_cast_or_null<llvm::MDString>(hint->getOperand(0).get());
      if (label == nullptr || !label->getString().starts_with("llvm.loop.unroll.")) continue;
      const std::string start = ", !{!" + string_text(label->getString());
      if (hint->getNumOperands() == 1) {
        hints += start + "}";
      } else if (const auto* count = llvm::mdconst::dyn_extract<llvm::ConstantInt>(hint->getOperand(1))) {
        hints += concat(start, ", i32 ", count->getZExtValue(), "}");
      }
    }
    return hints.empty() ? "" : add(concat("distinct !{!", nodes_.size(), hints, "}"));
  });
}

std::string Metadata::text() const {
  std::string text;
  for (const auto& [name, members] : lists_) text += concat("!", name, " = !{", join(members, ", "), "}\n");
  for (std::size_t i = 0; i < nodes_.size(); ++i) text += concat("!", i, " = ", nodes_[i], "\n");
  return text;
}

}  // namespace oxide::ptx_nvvm
