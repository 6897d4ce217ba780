// Decodes one function. Families that need more than registers use it in place of a plain Decoder.
#pragma once

#include "isa/decoder.hpp"
#include "machine/scopes.hpp"

namespace oxide::emulator {

struct Address {
  Space space;
  Slot base;
  std::int32_t offset;
};

class Builder final : public Decoder {
 public:
  /// How lanes leave a step.
  struct Flow {
    std::optional<std::uint32_t> label;
    std::optional<std::uint32_t> branch_table;
    bool continues = true;  ///< To the next step, even if they ran this one.
  };

  Builder(Module::State& module, Code& code) : module_(module), code_(code) {}
  /// Throws ptx::Error.
  void build(const ptx::Function& function);

  const ptx::Instruction& syntax() const override { return *syntax_; }
  bool take(std::string_view modifier) override;
  std::optional<unsigned> take_one_of(std::initializer_list<std::string_view> modifiers) override;
  ptx::Type take_type() override;
  std::span<const ptx::Operand> operands(std::size_t count) const override;
  Slot source(const ptx::Operand& operand, ptx::Type type) override;
  Slot destination(const ptx::Operand& operand) override;
  Slot wide_destination(const ptx::Operand& operand) override;
  Slot constant(std::uint64_t bits) override;
  Slot discard() override;
  Slot carry() override;
  void emit(Handler handler, std::initializer_list<Slot> slots, std::uint64_t mode = 0) override;

  void emit(const Instruction& instruction);
  /// For a handler that may move lanes elsewhere, or make them wait.
  void emit_control(Handler handler, std::initializer_list<Slot> slots, std::uint64_t mode, Flow flow);
  void emit_copy(Slot to, Slot from);
  /// A register for this PTX instruction alone.
  Slot temporary();
  Slot sum(Slot base, std::uint64_t offset);

  /// The parts of `{a, b}` or of a vector register. If `count` is 1, a scalar stands for itself.
  std::vector<ptx::Operand> elements(const ptx::Operand& operand, unsigned count) const;
  /// `space` is the instruction's. A variable's own takes its place.
  Address address(const ptx::Operand& operand, Space space);
  Value argument(const ptx::Operand& operand, bool is_result);
  bool is_predicate(const ptx::Operand& operand);
  /// What `operand` names, if it is of that kind.
  std::optional<std::uint32_t> find(const ptx::Operand& operand, Symbol::Kind kind) const;

  Code& code() { return code_; }
  const Module::State& module() const { return module_; }
  [[noreturn]] void invalid(const std::string& why) const { throw ptx::Error(syntax_->line, why); }

 private:
  struct Register {
    Slot slot;
    ptx::Type type;
  };
  struct Use {
    std::uint32_t written_in = 0;  ///< The last `stretch_` that surely wrote it.
    bool maybe_unset = false;
  };

  void collect_labels(const ptx::Function& function);
  void open_scope();
  void close_scope();
  void declare(const std::string& name, const Symbol& symbol, std::uint32_t line);
  Symbol declare(const ptx::Variable& variable);
  Value declare_formal(const ptx::Variable& variable);
  void declare_signature(const ptx::Function& function);
  void add(const ptx::Statement& statement);
  void add_branch_table(const ptx::BranchTargets& targets);
  void add_instruction(const ptx::Instruction& instruction);
  void decode();
  void refuse(const std::string& why);
  void apply_guard(std::size_t first_step);
  void rank_steps();

  const Symbol* lookup(const std::string& name) const;
  std::optional<Register> find_register(const std::string& name);
  Slot symbol_address(const Symbol& symbol, const ptx::Operand& operand);
  Slot new_registers(unsigned count);
  Slot read(Slot slot);

  Module::State& module_;
  Code& code_;
  Scopes scopes_;
  std::vector<std::vector<std::pair<const std::string*, Symbol>>> labels_of_scope_;
  std::size_t next_scope_ = 0;
  std::uint64_t frame_end_ = 0;
  std::uint64_t locals_end_ = 0;
  std::vector<std::uint64_t> outer_frame_ends_;

  /// By declaration, then by index in its series. A register gets a slot when it is first used.
  std::vector<std::unordered_map<std::uint32_t, Slot>> slots_;
  std::vector<Use> uses_;
  std::uint32_t stretch_ = 1;  ///< Counts the runs of instructions between labels.
  std::unordered_map<std::uint64_t, Slot> constants_;
  std::vector<Slot> temporaries_;
  std::map<std::size_t, Flow> flows_;

  const ptx::Instruction* syntax_ = nullptr;
  std::vector<std::string_view> modifiers_;  ///< Not taken yet.
  std::vector<Slot> written_;
  std::size_t temporaries_used_ = 0;
};

}  // namespace oxide::emulator
