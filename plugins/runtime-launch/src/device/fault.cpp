#include "device/fault.hpp"

#include <oxide/support/text.hpp>

#include "device/panic.hpp"

namespace oxide::launch {
namespace {

constexpr const char* how_to_see_panics =
    "to see a panic's message and line, put `panic: report` in `settings`";

Error panic_fault(const std::string& what, const Panic& panic) {
  // These are the first words of the device runtime's own panic.
  const bool heap_is_full = panic.message.starts_with("memory allocation of ");
  return Error(concat(what, " panicked at ", panic.place, ", in block (", panic.block, "), thread (",
                      panic.thread, "):\n", panic.message),
               heap_is_full ? "raise `heap_bytes`, unless the crate has its own allocator" : "");
}

/// A GPU gives only the code, so this has to guess.
Error gpu_fault(const Program& program, const std::string& what, cuda::Result result,
                const std::string& code) {
  switch (result) {
    case cuda::assertion: return Error(concat(what, " failed an assertion: ", code));
    case cuda::illegal_instruction:
    case cuda::launch_failed:
      if (!program.hides_panics)
        return Error(concat(what, " trapped, or aborted: ", code),
                     "a stack overflow can look like this; if the kernel recurses, raise `stack_bytes`");
      return Error(concat(what, " trapped, which usually means a Rust panic: ", code), how_to_see_panics);
    case cuda::illegal_address:
    case cuda::hardware_stack_error:
      return Error(
          concat(what, " reached outside its memory: ", code),
          "check unsafe indexing against the buffers' sizes; if the kernel recurses, raise `stack_bytes`");
    case cuda::misaligned_address: return Error(concat(what, " used a misaligned pointer: ", code));
    case cuda::launch_out_of_resources:
      return Error(concat(what, " needs more than the GPU has for a block: ", code), "use a smaller `block`");
    default: return Error(concat(what, " failed: ", code));
  }
}

Error emulator_fault(const Driver& driver, const Program& program, const std::string& what,
                     cuda::Result result) {
  const std::string& report = driver.report();
  if (result == cuda::not_supported) return Error("on the CPU emulator, " + report, "run it on a GPU");
  std::vector<std::string> fixes;
  if (report.find("timed out") != std::string::npos)
    fixes.emplace_back("if the kernel is only slow, raise `emulator_timeout`");
  if (report.starts_with("stack overflow")) fixes.emplace_back("raise `stack_bytes`");
  if (program.hides_panics && report.starts_with("the thread ran `trap`"))
    fixes.emplace_back(how_to_see_panics);
  if (!program.has_line_tables)
    fixes.emplace_back("to see the Rust line, put `debug: line-tables` in `settings`");
  return Error(concat(what, " failed on the CPU emulator: ", report, "\n", driver.explain(result)),
               join(fixes, "; "));
}

}  // namespace

Error fault(const Driver& driver, const Program& program, const std::string& what, cuda::Result result,
            const std::string& printed) {
  if (const std::optional<Panic> panic = find_panic(driver.report() + printed);
      panic && result == cuda::assertion)
    return panic_fault(what, *panic);
  if (!driver.report().empty()) return emulator_fault(driver, program, what, result);
  const std::string words = printed.substr(0, printed.find_last_not_of('\n') + 1);
  return gpu_fault(program, what, result, concat(driver.explain(result), words.empty() ? "" : "\n", words));
}

}  // namespace oxide::launch
