// The frame that both PTX stages share, so that their options and checks cannot drift apart.
#pragma once

#include <llvm/IR/Module.h>

#include <filesystem>
#include <memory>
#include <oxide/arch.hpp>
#include <oxide/plugin.hpp>
#include <oxide/support/toolchain.hpp>
#include <string>
#include <vector>

namespace oxide::backend {

struct Settings {
  Arch arch;
  bool optimize = true;
  bool ftz = false;
  bool fast_sqrt = false;
  bool fast_div = false;
  bool fma_contraction = true;
};

/// Declares a stage from `llvm-ir` to `ptx`. The caller adds its callbacks.
Stage ptx_stage(std::string name, std::string help, std::vector<Option> own_options = {});

/// One run of such a stage.
class Job {
 public:
  /// Reads the input and checks its symbols.
  explicit Job(const Context& context);

  const Settings& settings() const { return settings_; }
  const Toolchain& toolchain() const { return toolchain_; }
  llvm::Module& module() { return *module_; }
  /// Function bodies are read on demand.
  std::unique_ptr<llvm::Module> load_libdevice();

  /// Saves what the backend is about to be fed, and returns its path in the work folder.
  std::filesystem::path save_final_module(const std::string& text) const;
  /// The functions that another module may call or define.
  std::vector<std::string> linkable() const;
  /// Checks the backend's output, and publishes it.
  void finish(const std::string& ptx) const;

 private:
  const Context& context_;
  Settings settings_;
  Toolchain toolchain_;
  llvm::LLVMContext llvm_;
  std::unique_ptr<llvm::Module> module_;
};

/// What `Job::finish` does. `ptx` may leave only the functions in `linkable` undefined.
void publish_ptx(const Context& context, const Toolchain& toolchain, const Arch& arch, const std::string& ptx,
                 const std::vector<std::string>& linkable);

/// For `doctor`: reports the files that both stages need.
void report_shared_tools(const Context& context);

}  // namespace oxide::backend
