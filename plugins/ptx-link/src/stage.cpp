#include <algorithm>
#include <oxide/compile_options.hpp>
#include <oxide/load_hints.hpp>
#include <oxide/manifest.hpp>
#include <oxide/support/failures.hpp>
#include <oxide/support/files.hpp>
#include <oxide/support/text.hpp>
#include <oxide/support/toolchain.hpp>

#include "jit_link.hpp"
#include "merge.hpp"

namespace oxide::ptx_link {
namespace {

using manifest::Manifest;

class Link {
 public:
  explicit Link(const Context& context) : context_(context), inputs_(context.inputs()) {
    for (const Artifact& input : inputs_) {
      if (input.kind == "ptx")
        require_arch(input, modules_.emplace_back(input.label, read_file(input.path)).target());
      if (!input.manifest.empty()) add_manifest(input);
    }
  }

  void run() {
    const Program program(modules_);
    const Arch arch = choose_arch();
    const JitLink::Linked linked = JitLink(Toolchain(context_).nvjitlink()).link(inputs_, jit_options(arch));
    if (linked.cubin.empty())
      throw with_repeat(failure(program, linked.log), repeat_stage(context_, "ptx-link"));
    size_stacks(program, linked.log);
    publish("cubin", linked.cubin, arch);
    if (modules_.size() != inputs_.size()) return;
    const Arch target = newest_.value_or(arch);
    publish("ptx", merge(program, target.sm()) + (manifest_ ? manifest::load_hints(*manifest_) : ""), target);
  }

 private:
  void add_manifest(const Artifact& input) {
    const Manifest own = manifest::read(input.manifest);
    require_arch(input, own.arch);
    if (manifest_) {
      manifest::merge(*manifest_, own);
    } else {
      manifest_ = own;
    }
  }

  void require_arch(const Artifact& input, std::string_view name) {
    const std::optional<Arch> arch = Arch::parse(name);
    if (!arch || arch->dropped() || (newest_ && newest_->includes(*arch))) return;
    if (newest_ && !arch->includes(*newest_)) {
      throw Error(concat("`", input.label, "` is for ", arch->sm(), " and `", newest_label_, "` for ",
                         newest_->sm(), ", and neither includes the other"),
                  "compile them for one architecture");
    }
    newest_ = arch;
    newest_label_ = input.label;
  }

  Arch choose_arch() const {
    const Value option = context_.option("arch");
    if (!option.present()) return newest_.value_or(Arch{});
    const Arch arch = source_arch(context_);
    if (!newest_ || arch.includes(*newest_)) return arch;
    throw ConfigError(option,
                      concat("`", newest_label_, "` was compiled for ", newest_->sm(), ", which ", arch.sm(),
                             " does not include"),
                      "set `arch` once, under `settings`");
  }

  bool has_kind(std::string_view kind) const {
    return std::ranges::find(inputs_, kind, &Artifact::kind) != inputs_.end();
  }

  std::vector<std::string> jit_options(const Arch& arch) const {
    std::vector<std::string> options{"-arch=" + arch.sm(), "-no-cache"};
    if (manifest_ && manifest_->unoptimized) options.insert(options.end(), {"-O0", "-Xptxas=-O0"});
    if (has_kind("lto-ir")) options.emplace_back("-lto");
    return options;
  }

  // nvJitLink knows best what is undefined: it alone reads every input, and knows what the driver defines.
  Error failure(const Program& program, std::string log) const {
    log.erase(log.find_last_not_of('\n') + 1);
    const auto lacks = [&](std::string_view name) {
      return log.find(concat("Undefined reference to '", name, "'")) != std::string::npos;
    };
    std::vector<std::string> lines;
    for (const auto& [module, item] : program.undefined()) {
      if (lacks(item->name))
        lines.push_back(concat("no input defines `", item->name, "`, which `", module->label(), "` uses"));
    }
    if (lines.empty()) lines.push_back("nvJitLink failed:\n" + log);
    if (log.find("Undefined reference") == std::string::npos) return Error(lines[0]);
    for (const manifest::Withheld& function : manifest_.value_or(Manifest{}).withheld) {
      if (lacks(function.name))
        lines.push_back(concat("Rust's `", function.name, "` is not exported: ", function.reason));
    }
    return Error(join(lines, "\n"),
                 "add the stage that defines it to `from`. Rust exports what is `#[device]`; C++ needs "
                 "`extern \"C\" __device__`, and nvcc `-rdc=true`");
  }

  // A kernel's stack now holds frames from the other modules too.
  void size_stacks(const Program& program, const std::string& log) {
    const auto stack_warning = [](std::string_view kernel) {
      return concat("Stack size for entry function '", kernel);
    };
    std::istringstream lines(log);
    for (std::string line; std::getline(lines, line);) {
      if (!line.empty() && line.find(stack_warning("")) == std::string::npos) context_.verbatim(line + '\n');
    }
    if (!manifest_) return;
    // What an input that is not PTX calls is unknown.
    const bool may_call_any = modules_.size() != inputs_.size() && program.has_indirect_calls();
    for (manifest::Kernel& kernel : manifest_->kernels) {
      const Program::Stack stack = program.stack_of(kernel.name);
      kernel.dynamic_stack = kernel.dynamic_stack || stack.dynamic || may_call_any ||
                             log.find(stack_warning(kernel.name + "'")) != std::string::npos;
      if (kernel.dynamic_stack) kernel.frame_bytes = std::max(kernel.frame_bytes, stack.bytes);
    }
  }

  void publish(const std::string& kind, const std::string& contents, const Arch& arch) {
    const std::filesystem::path path = context_.work_dir() / ("module." + kind);
    write_file(path, contents);
    std::filesystem::path described;
    if (manifest_) {
      described = path.string() + ".manifest.json";
      manifest_->arch = arch.sm();
      manifest_->externals.clear();
      manifest::write(described, *manifest_);
    }
    context_.publish(kind, path, described);
  }

  const Context& context_;
  std::vector<Artifact> inputs_;
  std::deque<Module> modules_;
  std::optional<Manifest> manifest_;
  std::optional<Arch> newest_;  ///< The inputs' architecture that includes all their others.
  std::string newest_label_;
};

void run(Context& context) {
  Link(context).run();
}

void doctor(Context& context) {
  const std::filesystem::path path = Toolchain(context).nvjitlink();
  context.info(concat("nvJitLink ", JitLink(path).version(), ": ", path.string()));
}

Stage stage() {
  return {
      .name = "ptx-link",
      .help = "Links device code, such as Rust's with that of CUDA C++, with NVIDIA's nvJitLink.",
      .flags = OXIDE_STAGE_CACHEABLE,
      .input_kinds = {"ptx", "cubin", "lto-ir"},
      .input_flags = OXIDE_INPUT_MANY,
      .outputs = {{"cubin", "cubin", "Machine code for one architecture."},
                  {"ptx", "ptx", "One PTX module, which the emulator runs too. Only if every input is PTX."}},
      .options = compile_options({"arch"}),
      .run = run,
      .doctor = doctor};
}

}  // namespace
}  // namespace oxide::ptx_link

OXIDE_PLUGIN(oxide::ptx_link::stage())
