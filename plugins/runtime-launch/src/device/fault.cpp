#include "device/fault.hpp"

#include <oxide/support/text.hpp>

namespace oxide::launch {
namespace {

/// A GPU gives only the code, so this has to guess.
Error gpu_fault(const Driver& driver, const std::string& what, cuda::Result result) {
  const std::string code = driver.explain(result);
  switch (result) {
    case cuda::assertion:
    case cuda::illegal_instruction:
    case cuda::launch_failed:
      return Error(concat(what, " trapped, which usually means a Rust panic: ", code),
                   "look for an index out of bounds, a failed unwrap or assertion, or a division by zero");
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
  if (!program.has_line_tables)
    fixes.emplace_back("to see the Rust line, put `debug: line-tables` in `settings`");
  return Error(concat(what, " failed on the CPU emulator: ", report, "\n", driver.explain(result)),
               join(fixes, "; "));
}

}  // namespace

Error fault(const Driver& driver, const Program& program, const std::string& what, cuda::Result result) {
  return driver.report().empty() ? gpu_fault(driver, what, result)
                                 : emulator_fault(driver, program, what, result);
}

}  // namespace oxide::launch
