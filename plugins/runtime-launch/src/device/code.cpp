#include "device/code.hpp"

#include <memory>
#include <oxide/arch.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/text.hpp>
#include <sstream>

namespace oxide::launch {
namespace {

/// The options of the driver's compiler, which point into it.
struct Jit {
  explicit Jit(const Code& code) {
    if (!code.manifest || !code.manifest->unoptimized) return;
    options.push_back(cuda::jit_optimization_level);
    values.push_back(nullptr);
  }
  Jit(const Jit&) = delete;
  Jit& operator=(const Jit&) = delete;

  std::string errors() const { return log.substr(0, log.find('\0')); }

  std::string log = std::string(16384, '\0');
  std::vector<int> options{cuda::jit_error_log, cuda::jit_error_log_size};
  std::vector<void*> values{log.data(), reinterpret_cast<void*>(log.size() - 1)};
};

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

std::string compile(const Gpu& gpu, const Code& code) {
  const Driver& driver = gpu.driver();
  Jit jit(code);
  cuda::Handle linker = nullptr;
  driver.check(driver.create_linker(jit.options.size(), jit.options.data(), jit.values.data(), &linker),
               "start the driver's compiler");
  const std::unique_ptr<void, decltype(driver.destroy_linker)> owner(linker, driver.destroy_linker);
  void* cubin = nullptr;
  std::size_t size = 0;
  cuda::Result result = driver.add_to_linker(linker, cuda::link_ptx, code.image.c_str(),
                                             code.image.size() + 1, "ptx", 0, nullptr, nullptr);
  if (result == cuda::success) result = driver.link(linker, &cubin, &size);
  if (result != cuda::success) throw load_failure(gpu, code, result, jit.errors());
  return {static_cast<const char*>(cubin), size};
}

cuda::Handle load_module(const Gpu& gpu, const Code& code) {
  Jit jit(code);
  cuda::Handle module = nullptr;
  const cuda::Result result = gpu.driver().load_module(&module, code.image.c_str(), jit.options.size(),
                                                       jit.options.data(), jit.values.data());
  if (result != cuda::success) throw load_failure(gpu, code, result, jit.errors());
  return module;
}

}  // namespace oxide::launch
