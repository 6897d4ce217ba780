#include "device/code.hpp"

#include <oxide/arch.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/text.hpp>
#include <sstream>

namespace oxide::launch {
namespace {

Error load_failure(const Gpu& gpu, const Code& code, cuda::Result result, std::string log) {
  const auto& [label, is_ptx, image, described] = code;
  log.erase(log.find_last_not_of('\n') + 1);
  if (gpu.driver().emulated()) {
    if (result != cuda::no_binary_for_gpu)
      return Error("the emulator refused its code: " + (log.empty() ? gpu.driver().explain(result) : log));
    return Error("it is a cubin, and the CPU emulator runs only PTX",
                 "launch the stage that makes its PTX, or run this on a GPU");
  }
  if (!log.empty()) log.insert(0, "\n");

  std::string target = is_ptx ? directive(image, ".target") : "";
  if (!is_ptx && described) target = described->arch;
  const std::optional<Arch> arch = Arch::parse(target);
  // Machine code, unlike PTX, runs only within its major version.
  if (arch && (!arch->runs_on(gpu.level()) || (!is_ptx && arch->level / 10 != gpu.level() / 10))) {
    return Error(concat("its code is for ", target, ", which does not run on ", gpu.name(), " (sm_",
                        gpu.level(), ")", log),
                 concat("set `arch: sm_", gpu.level(), "`"));
  }
  if (is_ptx &&
      (result == cuda::unsupported_ptx_version || log.find("Unsupported .version") != std::string::npos)) {
    return Error(concat("its PTX version, ", directive(image, ".version"), ", is too new for the driver ",
                        gpu.driver().version(), log),
                 "update the driver, or launch the cubin that ptx-assemble makes");
  }
  return Error(concat("the driver refused its code: ", gpu.driver().explain(result), log));
}

}  // namespace

Code read_code(const Artifact& artifact) {
  Code code{artifact.label, artifact.kind == "ptx", read_file(artifact.path), std::nullopt};
  if (!artifact.manifest.empty()) code.manifest = manifest::read(artifact.manifest);
  if (code.is_ptx && code.manifest) manifest::require_linked(*code.manifest);
  return code;
}

std::string directive(const std::string& ptx, std::string_view name) {
  std::istringstream lines(ptx);
  for (std::string line, word; std::getline(lines, line);) {
    std::istringstream words(line);
    if (words >> word && word == name && words >> word) return word.substr(0, word.find(','));
  }
  return {};
}

// cuLinkAddData would give us the cubin of PTX, but it compiles relocatable code. That differs from what a
// program gets, and loses the alignment of dynamic shared memory.
cuda::Handle load_module(const Gpu& gpu, const Code& code) {
  std::string log(16384, '\0');
  std::vector<int> options{cuda::jit_error_log, cuda::jit_error_log_size};
  std::vector<void*> values{log.data(), reinterpret_cast<void*>(log.size() - 1)};
  if (code.manifest && code.manifest->unoptimized) {
    options.push_back(cuda::jit_optimization_level);
    values.push_back(nullptr);
  }
  cuda::Handle module = nullptr;
  const cuda::Result result =
      gpu.driver().load_module(&module, code.image.c_str(), options.size(), options.data(), values.data());
  if (result != cuda::success) throw load_failure(gpu, code, result, log.substr(0, log.find('\0')));
  return module;
}

}  // namespace oxide::launch
