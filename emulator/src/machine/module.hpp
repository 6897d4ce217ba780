// A loaded module: its functions, its variables and their names.
#pragma once

#include <set>

#include "machine/addresses.hpp"
#include "machine/code.hpp"

namespace oxide::emulator {

struct Symbol {
  enum class Kind : std::uint8_t {
    reg,               ///< `value` tells declarations apart.
    frame,             ///< A `.local` or `.param` variable at offset `value` in the frame.
    kernel_parameter,  ///< At `.param` address `value`.
    global,            ///< At address `value`.
    constant,          ///< At `.const` address `value`.
    shared,            ///< `value` indexes Module::State::shared_variables.
    function,          ///< `value` indexes Module::State::functions.
    label,             ///< `value` indexes Code::labels.
    branch_table,      ///< `value` indexes Code::branch_tables.
    unavailable,       ///< Defined in another module, or a texture.
  };
  Kind kind = Kind::unavailable;
  std::uint64_t value = 0;
  const ptx::Variable* variable = nullptr;  ///< Valid only while the module loads.
};

/// Each throws ptx::Error if the declaration is absurd.
std::uint64_t size_of(const ptx::Variable& variable);
std::uint64_t alignment_of(const ptx::Variable& variable);
/// The bits of a number as a `type`, if it can be one.
std::optional<std::uint64_t> literal_bits(const ptx::Operand& literal, ptx::Type type);

class Module::State {
 public:
  struct SharedVariable {
    std::uint64_t bytes;
    std::uint64_t alignment;
    bool is_dynamic;
  };
  using Lookup = std::function<const Symbol*(const std::string&)>;

  explicit State(Memory& memory) : memory_(memory) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State();

  void load(const ptx::Module& syntax);

  /// Makes room for a `.global`, `.const` or `.shared` variable.
  Symbol define(const ptx::Variable& variable);
  void initialize(const Symbol& symbol, const Lookup& lookup);
  const Symbol* find(const std::string& name) const;
  /// Also notes that an indirect call may reach it.
  std::uint64_t take_address(const Symbol& function);
  const Code* function_at(std::uint64_t address) const;

  std::vector<Code> functions;
  std::vector<Kernel> kernels;
  std::vector<SharedVariable> shared_variables;
  std::map<std::string, Allocation, std::less<>> host_visible;
  std::map<std::uint32_t, std::string> files;
  Allocation constant_bank;  ///< The part that is in use.

 private:
  void declare_functions(const ptx::Module& syntax);
  void define_variables(const ptx::Module& syntax);
  std::uint64_t allocate(const ptx::Variable& variable, std::uint64_t bytes, std::uint64_t alignment,
                         const std::string& name);
  std::uint64_t host_address(const Symbol& symbol) const;
  std::uint64_t initial_bits(const ptx::Variable& variable, const ptx::Initial& initial,
                             const Lookup& lookup);
  std::vector<const Code*> reachable_from(const Code& kernel, bool through_pointers) const;
  bool may_recurse(const Code& code, std::unordered_map<const Code*, bool>& finished) const;
  std::uint64_t lay_out_shared(const std::vector<const Code*>& reachable, Entry& entry) const;
  Kernel make_kernel(const ptx::Function& syntax, Code& code) const;

  Memory& memory_;
  std::vector<std::uint64_t> allocations_;
  std::unordered_map<std::string, Symbol> symbols_;
  std::set<std::uint64_t> address_taken_;
};

/// Where a kernel's parameters lie in the buffer that a launch passes.
std::vector<Kernel::Parameter> lay_out_parameters(const ptx::Function& kernel);

}  // namespace oxide::emulator
