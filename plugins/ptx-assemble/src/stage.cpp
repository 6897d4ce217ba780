#include <algorithm>
#include <chrono>
#include <oxide/compile_options.hpp>
#include <oxide/manifest.hpp>
#include <oxide/support/failures.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/json.hpp>
#include <oxide/support/process.hpp>
#include <oxide/support/text.hpp>
#include <oxide/support/toolchain.hpp>

#include "resources.hpp"

namespace oxide::ptx_assemble {
namespace {

// What the PTX's `.target` directive names, if that is an architecture that ptxas still has.
std::optional<Arch> declared_arch(const std::string& ptx) {
  std::istringstream lines(ptx);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::string directive;
    std::string name;
    if (!(words >> directive >> name) || directive != ".target") continue;
    const std::optional<Arch> arch = Arch::parse(name.substr(0, name.find_first_of(",/")));
    return arch && !arch->dropped() ? arch : std::nullopt;
  }
  return std::nullopt;
}

Arch choose_arch(const Context& context, const Artifact& input) {
  if (context.option("arch").present() || !input.manifest.empty()) return target_arch(context, input);
  return declared_arch(read_file(input.path)).value_or(Arch{});
}

std::string ptxas(const Context& context) {
  return Toolchain(context).cuda_program("ptxas").string();
}

// ptxas meets launch bounds by spilling, and says nothing.
void warn_of_spills(Context& context, const Resources& resources, const manifest::Manifest& described) {
  for (const manifest::Kernel& kernel : described.kernels) {
    const auto used = std::ranges::find(resources.kernels, kernel.name, &Kernel::name);
    const manifest::LaunchRules& rules = kernel.launch;
    const bool is_bounded = rules.max_threads != 0 || (rules.contract && rules.contract->block);
    if (!is_bounded || used == resources.kernels.end() || used->spill_stores == 0) continue;
    context.warn(concat("`", kernel.name, "` spills ", used->spill_stores, " bytes to local memory at ",
                        used->registers,
                        " registers; launch bounds with fewer threads or blocks may allow more"));
  }
}

// The cubin is whole without it, so a toolkit that has no nvdisasm is no error.
void publish_sass(const Context& context, const std::filesystem::path& cubin) {
  std::string nvdisasm;
  try {
    nvdisasm = Toolchain(context).cuda_program("nvdisasm").string();
  } catch (const Error&) {
    return;
  }
  const std::filesystem::path sass = context.work_dir() / "module.sass";
  try {
    write_file(sass, run_checked({.arguments = {nvdisasm, "--print-code", cubin.string()}}).out);
    context.publish("sass", sass);
  } catch (const Error& error) {
    context.depend(OXIDE_DEPEND_UNKNOWN, "a failure of nvdisasm");
    context.report(OXIDE_REPORT_WARNING, concat("there is no SASS: ", error.what()), error.fix());
  }
}

// Disassembling is no part of compiling, so a report takes these seconds off the stage's.
void disassemble(const Context& context, const std::filesystem::path& cubin) {
  const auto start = std::chrono::steady_clock::now();
  publish_sass(context, cubin);
  const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
  const std::filesystem::path path = context.work_dir() / "overhead.json";
  write_file(path, pretty_json({{"format", "oxide-overhead"}, {"version", 1}, {"seconds", took.count()}}));
  context.publish("overhead", path);
}

void run(Context& context) {
  const Artifact input = context.input();
  const Arch arch = choose_arch(context, input);
  const std::filesystem::path cubin = context.work_dir() / "module.cubin";
  const manifest::Manifest described =
      input.manifest.empty() ? manifest::Manifest() : manifest::read(input.manifest);
  manifest::require_linked(described);
  const Finished finished =
      run_checked({.arguments = {ptxas(context), "-v", described.unoptimized ? "-O0" : "-O3",
                                 "-arch=" + arch.sm(), "-o", cubin.string(), input.path.string()}});
  if (is_cut_short(cubin))
    throw Error("ptxas did not write all of " + cubin.string(), "make room on the disk");
  const Resources resources = parse_log(finished.out + finished.err, read_file(input.path));
  if (!resources.warnings.empty()) context.verbatim(resources.warnings);
  if (!described.unoptimized) warn_of_spills(context, resources, described);

  const std::filesystem::path report = context.work_dir() / "resources.json";
  write_file(report, to_json(resources, arch.sm()));
  context.publish("cubin", cubin, pass_manifest_on(context, input, arch));
  context.publish("resources", report);
  if (context.option("sass").flag()) disassemble(context, cubin);
  // A table for each variant of a sweep would bury its result. `compare` has the figures.
  if (!context.variant().items().empty() || !context.option("print_resources").flag()) return;
  context.result(concat(input.label, ", assembled for ", arch.sm(), "\n", to_table(resources)));
}

void doctor(Context& context) {
  const std::string about = run_checked({.arguments = {ptxas(context), "--version"}}).out;
  const std::size_t start = std::min(about.find("release"), about.size());
  context.info(concat("ptxas ", about.substr(start, about.find(',', start) - start), ": ", ptxas(context)));
}

Stage stage() {
  std::vector<Option> options = compile_options({"arch"});
  options.push_back(
      {"sass", OXIDE_TYPE_BOOL, "Also disassemble the cubin, which may take longer than ptxas.", "true"});
  options.push_back({"print_resources", OXIDE_TYPE_BOOL, "Print the resources as a table.", "true"});
  return {
      .name = "ptx-assemble",
      .help =
          "Assembles PTX with ptxas, and reports each kernel's registers, spills, stack and shared memory.",
      .flags = OXIDE_STAGE_CACHEABLE,
      .input_kinds = {"ptx"},
      .outputs = {{"cubin", "cubin", "Machine code for one architecture."},
                  {"resources", "resources", "What each kernel uses, as JSON."},
                  {"sass", "sass", "The cubin as nvdisasm prints it, if nvdisasm is installed."},
                  {"overhead", "overhead", "The seconds that went into `sass`, as JSON."}},
      .options = options,
      .run = run,
      .doctor = doctor};
}

}  // namespace
}  // namespace oxide::ptx_assemble

OXIDE_PLUGIN(oxide::ptx_assemble::stage())
