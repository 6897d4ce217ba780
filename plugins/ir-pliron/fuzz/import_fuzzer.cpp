// Any file gives an error, or a module that the verifier judges and a manifest.
#include <mlir/IR/Verifier.h>
#include <sys/mman.h>
#include <unistd.h>

#include <oxide/plugin.hpp>

#include "import/globals.hpp"
#include "import/importer.hpp"
#include "import/kernel.hpp"
#include "import/linking.hpp"

namespace oxide::mir {
namespace {

std::filesystem::path in_memory_file(const std::uint8_t* data, std::size_t size) {
  static const int file = memfd_create("mir", MFD_CLOEXEC);
  if (ftruncate(file, 0) != 0 || std::cmp_not_equal(pwrite(file, data, size, 0), size)) std::abort();
  return "/proc/self/fd/" + std::to_string(file);
}

void import(const Program& program) {
  // Readers ignore keys that they do not know, so the input can carry the stage's options.
  ImportOptions options{.override_libm = !program.root().flag("keep_libm"),
                        .report_panics = program.root().flag("report_panics")};
  for (const Node exported : program.root().list("exports")) {
    if (why_withheld(program, exported).empty()) options.exports.push_back(exported);
  }
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  context.loadDialect<MirDialect>();
  context.printOpOnDiagnostic(false);
  context.getDiagEngine().registerHandler([](mlir::Diagnostic& diagnostic) { diagnostic.str(); });
  const mlir::OwningOpRef<mlir::ModuleOp> module = mlir::ModuleOp::create(mlir::UnknownLoc::get(&context));
  Importer(program, *module, options).import_kernels();
  if (mlir::failed(mlir::verify(*module))) return;

  describe_exposed_statics(program, *module);
  for (const Node kernel : program.root().list("kernels")) {
    for (const KernelParameter& parameter : kernel_parameters(program, kernel)) describe(parameter);
  }
}

}  // namespace
}  // namespace oxide::mir

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  // NOLINTBEGIN(bugprone-empty-catch): the stage turns each of these into a message.
  try {
    oxide::mir::import(oxide::mir::Program(oxide::mir::in_memory_file(data, size)));
  } catch (const oxide::Error&) {
  } catch (const oxide::mir::Malformed&) {
  } catch (const std::out_of_range&) {
  }
  // NOLINTEND(bugprone-empty-catch)
  return 0;
}

// LLVM's inline allocators would poison memory that its library, built without ASan, hands out again.
extern "C" [[gnu::visibility("default")]] const char* __asan_default_options() {
  return "allow_user_poisoning=0";
}
