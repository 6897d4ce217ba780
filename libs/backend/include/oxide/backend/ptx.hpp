// The last checks on a backend's output.
#pragma once

#include <filesystem>
#include <oxide/arch.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace oxide::backend {

/// The PTX ISA version that introduced `arch`, times ten: 78 is 7.8.
int first_ptx_version(const Arch& arch);

/// Whether the driver defines `symbol` when it loads a module.
bool is_system_call(std::string_view symbol);

/// Throws, naming the caller, if `ptx` calls a function that nothing defines, unless `linkable` names it.
/// Returns those of `linkable` that it declares.
std::vector<std::string> check_defined(const std::string& ptx, const std::vector<std::string>& linkable);

/// `ptx` with the lowest `.version` that ptxas accepts, so that older drivers load it.
/// Only ptxas knows what the inline PTX in it needs, and is shown it at `path`. Throws if no version will do.
std::string with_lowest_version(const std::string& ptx, const Arch& arch, const std::filesystem::path& ptxas,
                                const std::filesystem::path& path);

/// The same program, without the instruction forms that ptxas is known to miscompile.
std::string avoid_ptxas_faults(const std::string& ptx);

}  // namespace oxide::backend
