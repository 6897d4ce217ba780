// The pinned Rust toolchain, and the flags that every crate whose MIR we read is compiled with.
#pragma once

#include <cstdint>
#include <filesystem>
#include <oxide/arch.hpp>
#include <oxide/plugin.hpp>
#include <oxide/support/process.hpp>
#include <oxide/support/toolchain.hpp>
#include <string>
#include <vector>

namespace oxide::frontend {

using Arguments = std::vector<std::string>;

Arguments operator+(Arguments left, const Arguments& right);

enum class Target : std::uint8_t { device, host };

/// What the user chose that changes how a crate is compiled.
struct Settings {
  Target target = Target::device;
  Arch arch;
  bool release = true;
  bool optix = false;
};

class Rust {
 public:
  explicit Rust(const Context& context);

  const Context& context() const { return context_; }
  const Dependencies& dependencies() const { return dependencies_; }
  /// The first line of `rustc -vV`.
  std::string version() const;
  /// Differs between any two toolchains whose crates cannot be mixed.
  const std::string& identity() const { return identity_; }
  std::string triple(Target target) const;

  /// These throw, with the fix, if the file or folder is missing.
  std::filesystem::path library_source() const;
  std::filesystem::path exporter() const;
  std::filesystem::path device_crate() const;
  std::filesystem::path runtime_source() const;

  /// These use our toolchain and flags, whatever the environment or the user's cargo config asks for.
  Command rustc(const Arguments& arguments) const;
  Command cargo(const Arguments& arguments, const Arguments& rustc_flags) const;
  Command command(const std::filesystem::path& program, const Arguments& arguments) const;
  /// Lets a command that runs the exporter find rustc's libraries. Throws if they are another build's.
  Command with_compiler_libraries(Command command) const;

  /// Runs a compiler and passes its diagnostics on. Throws `failure` if it reports errors.
  std::string compile(const Command& command, const std::string& failure) const;

 private:
  std::filesystem::path helper(const std::string& name) const;
  std::string describe() const;
  std::string patch_mark() const;

  const Context& context_;
  Dependencies dependencies_;
  Toolchain toolchain_;
  std::string description_;
  std::string identity_;
};

/// The names of the crates that we ship. Errors point past them, at the user's line.
const Arguments& our_crates();

/// Keeps all MIR, and keeps it close to the source.
Arguments mir_flags(Target target);
/// `mir_flags`, the sysroot and the cfgs.
Arguments crate_flags(const Settings& settings, const std::filesystem::path& sysroot);
/// Declares our cfgs, which cargo would otherwise warn about.
Arguments check_cfg_flags();
Arguments check_flags(bool debug_assertions, bool overflow_checks);

}  // namespace oxide::frontend
