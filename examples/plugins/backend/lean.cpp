// A third backend: LLVM's NVPTX code generator in this process, set to schedule for few registers.
// It stands between the stages llvm-prepare and ptx-finish, so all that it does is generate code.
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Support.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <llvm/Support/JSON.h>

#include <fstream>
#include <memory>
#include <oxide/plugin.hpp>
#include <sstream>
#include <string>
#include <vector>

namespace {

namespace fs = std::filesystem;

constexpr const char* triple = "nvptx64-nvidia-cuda";
constexpr const char* use_prepare = "take the input from an llvm-prepare stage that follows llvm-emit";

template <class Object>
auto own(Object* object, void (*dispose)(Object*)) {
  return std::unique_ptr<Object, void (*)(Object*)>(object, dispose);
}

[[noreturn]] void fail(const std::string& what, char* problem) {
  throw oxide::Error(what + ": " + own(problem, LLVMDisposeMessage).get());
}

struct Target {
  std::string arch;
  bool optimize = true;
};

// The manifest has what earlier stages settled on, whichever options the config gave them.
Target read_target(const oxide::Artifact& input) {
  if (input.manifest.empty()) throw oxide::Error(input.label + " has no kernel manifest", use_prepare);
  std::ostringstream text;
  text << std::ifstream(input.manifest).rdbuf();
  llvm::Expected<llvm::json::Value> parsed = llvm::json::parse(text.str());
  if (!parsed) throw oxide::Error(input.manifest.string() + ": " + llvm::toString(parsed.takeError()));
  const llvm::json::Object* manifest = parsed->getAsObject();
  // Version 2 adds the buffers that a pass appended, which are just more parameters here.
  const std::int64_t version = manifest != nullptr ? manifest->getInteger("version").value_or(0) : 0;
  if (version < 1 || version > 2 || !manifest->getString("arch"))
    throw oxide::Error(input.manifest.string() + " is not a kernel manifest of version 1 or 2");
  return {manifest->getString("arch")->str(), !manifest->getBoolean("unoptimized").value_or(false)};
}

// LLVM keeps these in globals. That is safe here, because each run has a process of its own.
void set_llvm_options(const oxide::Context& context) {
  const auto is_on = [&](const char* name) { return context.option(name).flag(); };
  const std::vector<const char*> flags{
      "ptx-lean", is_on("few_registers") ? "-nvptx-sched4reg=true" : "-nvptx-sched4reg=false",
      is_on("fma_contraction") ? "-nvptx-fma-level=2" : "-nvptx-fma-level=0",
      is_on("fast_div") ? "-nvptx-prec-divf32=1" : "-nvptx-prec-divf32=2",
      is_on("fast_sqrt") ? "-nvptx-prec-sqrtf32=0" : "-nvptx-prec-sqrtf32=1",
      // In LLVM 22, this pass computes a wrong address when a narrow index wraps.
      "-opt-disable=slsr"};
  LLVMParseCommandLineOptions(static_cast<int>(flags.size()), flags.data(), nullptr);
}

auto read_module(LLVMContextRef llvm, const fs::path& path) {
  char* problem = nullptr;
  LLVMMemoryBufferRef text = nullptr;
  if (LLVMCreateMemoryBufferWithContentsOfFile(path.c_str(), &text, &problem) != 0)
    fail("cannot read " + path.string(), problem);
  const auto owned_text = own(text, LLVMDisposeMemoryBuffer);
  LLVMModuleRef module = nullptr;
  if (LLVMParseIRInContext2(llvm, text, &module, &problem) != 0) fail("the input is not LLVM IR", problem);
  return own(module, LLVMDisposeModule);
}

auto make_machine(const Target& target) {
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  LLVMInitializeNVPTXAsmPrinter();
  char* problem = nullptr;
  LLVMTargetRef nvptx = nullptr;
  if (LLVMGetTargetFromTriple(triple, &nvptx, &problem) != 0) fail("this LLVM has no NVPTX target", problem);
  // The newest PTX serves every architecture. ptx-finish lowers the version to what the code needs.
  return own(LLVMCreateTargetMachine(nvptx, triple, target.arch.c_str(), "+ptx90",
                                     target.optimize ? LLVMCodeGenLevelDefault : LLVMCodeGenLevelNone,
                                     LLVMRelocDefault, LLVMCodeModelDefault),
             LLVMDisposeTargetMachine);
}

void run(oxide::Context& context) {
  const oxide::Artifact input = context.input();
  const Target target = read_target(input);
  set_llvm_options(context);
  const auto llvm = own(LLVMContextCreate(), LLVMContextDispose);
  const auto module = read_module(llvm.get(), input.path);

  const fs::path ptx = context.work_dir() / "module.ptx";
  char* problem = nullptr;
  const auto machine = make_machine(target);
  if (LLVMTargetMachineEmitToFile(machine.get(), module.get(), ptx.c_str(), LLVMAssemblyFile, &problem) != 0)
    fail("cannot write " + ptx.string(), problem);

  // The kernels and their parameters are as they were, so the manifest goes on unchanged.
  const fs::path manifest = context.work_dir() / "manifest.json";
  fs::copy_file(input.manifest, manifest);
  context.publish("ptx", ptx, manifest);
}

void doctor(oxide::Context& context) {
  make_machine({"sm_75"});
  unsigned major = 0;
  unsigned minor = 0;
  LLVMGetVersion(&major, &minor, nullptr);
  context.info("LLVM " + std::to_string(major) + "." + std::to_string(minor) + ", with the NVPTX target");
}

}  // namespace

OXIDE_PLUGIN(oxide::Stage{
    .name = "ptx-lean",
    .help = "Compiles what llvm-prepare wrote to PTX, scheduling for few registers",
    // The cache's key already covers this file and the libLLVM that it links.
    .flags = OXIDE_STAGE_CACHEABLE,
    .input_kinds = {"llvm-ir"},
    .outputs = {{.name = "ptx", .kind = "ptx", .help = "The PTX module, for ptx-finish"}},
    // With the built-in backends' names and defaults, one setting steers every contestant.
    .options = {{"fma_contraction", OXIDE_TYPE_BOOL, "Let a multiply and an add fuse", "true"},
                {"fast_div", OXIDE_TYPE_BOOL, "Use the approximate f32 division", "false"},
                {"fast_sqrt", OXIDE_TYPE_BOOL, "Use the approximate f32 square root", "false"},
                {"few_registers", OXIDE_TYPE_BOOL, "Order instructions so that few values are live", "true"}},
    .run = run,
    .doctor = doctor})
