// Walks a function's statements.
#include "machine/builder.hpp"

#include <algorithm>

#include "machine/block_order.hpp"
#include "machine/instructions/families.hpp"
#include "machine/warp.hpp"

namespace oxide::emulator {
namespace {

struct Tables {
  MachineTable machine;
  InstructionTable registers;
};

const Tables& tables() {
  static const Tables all = [] {
    Tables made;
    for (const auto add : {add_memory_instructions, add_address_instructions, add_control_instructions,
                           add_barrier_instructions, add_collective_instructions, add_atomic_instructions,
                           add_mbarrier_instructions, add_async_copy_instructions})
      add(made.machine);
    for (const auto add : {add_integer_instructions, add_bit_instructions, add_video_instructions,
                           add_move_instructions, add_comparison_instructions, add_float_instructions,
                           add_half_instructions, add_conversion_instructions})
      add(made.registers);
    return made;
  }();
  return all;
}

void run_unknown(const Instruction& /*instruction*/, Lanes& lanes) {
  lanes.warp->fail(Fault::Kind::illegal_instruction, first_lane(lanes.mask), lanes.warp->code().unsupported);
}

}  // namespace

void Builder::build(const ptx::Function& function) {
  new_registers(4);  // The frame's base, two to discard, and the carry.
  collect_labels(function);
  scopes_.open();
  declare_signature(function);
  open_scope();
  for (const ptx::Statement& statement : function.body) add(statement);
  add_instruction({.opcode = "ret", .line = code_.places.empty() ? function.line : code_.places.back().line});
  new_registers(1);  // So that the row after any register exists, as that of a `b128` does.
  for (Slot slot = 0; slot < uses_.size(); ++slot)
    if (uses_[slot].maybe_unset) code_.maybe_unset.push_back(slot);
  code_.frame_bytes = align_up(code_.frame_bytes, 4);
  rank_steps();
}

// A label can be used anywhere in its scope, even before it stands.
void Builder::collect_labels(const ptx::Function& function) {
  labels_of_scope_.resize(1);
  std::vector<std::size_t> open{0};
  for (const ptx::Statement& statement : function.body) {
    if (std::holds_alternative<ptx::OpenScope>(statement)) {
      open.push_back(labels_of_scope_.size());
      labels_of_scope_.emplace_back();
    } else if (std::holds_alternative<ptx::CloseScope>(statement)) {
      open.pop_back();
    } else if (const auto* label = std::get_if<ptx::Label>(&statement)) {
      labels_of_scope_[open.back()].emplace_back(&label->name,
                                                 Symbol{Symbol::Kind::label, code_.labels.size()});
      code_.labels.emplace_back();
    } else if (const auto* targets = std::get_if<ptx::BranchTargets>(&statement)) {
      labels_of_scope_[open.back()].emplace_back(
          &targets->name, Symbol{Symbol::Kind::branch_table, code_.branch_tables.size()});
      code_.branch_tables.emplace_back();
    }
  }
  code_.places.push_back({function.line});
}

void Builder::open_scope() {
  scopes_.open();
  outer_frame_ends_.push_back(frame_end_);
  for (const auto& [name, symbol] : labels_of_scope_[next_scope_++])
    declare(*name, symbol, code_.places.back().line);
}

// The `.param` variables of one call make room for those of the next.
void Builder::close_scope() {
  scopes_.close();
  frame_end_ = std::max(outer_frame_ends_.back(), locals_end_);
  outer_frame_ends_.pop_back();
}

void Builder::declare(const std::string& name, const Symbol& symbol, std::uint32_t line) {
  if (!scopes_.declare(name, symbol)) throw ptx::Error(line, "`" + name + "` is declared twice");
}

Symbol Builder::declare(const ptx::Variable& variable) {
  Symbol symbol{Symbol::Kind::reg, slots_.size(), &variable};
  if (variable.space == ptx::Space::reg) {
    if (variable.count != 1 || variable.lanes > 8)
      throw ptx::Error(variable.line, "the register `" + variable.name + "` cannot be an array");
    slots_.emplace_back();
  } else if (variable.series) {
    symbol.kind = Symbol::Kind::unavailable;
  } else if (variable.space == ptx::Space::local || variable.space == ptx::Space::param) {
    symbol = {Symbol::Kind::frame, align_up(frame_end_, alignment_of(variable)), &variable};
    frame_end_ = symbol.value + size_of(variable);
    if (frame_end_ >= kernel_parameters)
      throw ptx::Error(variable.line, "`" + variable.name + "` is too large");
    code_.frame_bytes = std::max(code_.frame_bytes, frame_end_);
    code_.frame_alignment = std::max(code_.frame_alignment, alignment_of(variable));
    if (variable.space == ptx::Space::local) {
      code_.local_bytes += size_of(variable);
      locals_end_ = frame_end_;
    }
  } else {
    symbol = module_.define(variable);
  }
  declare(variable.name, symbol, variable.line);
  module_.initialize(symbol, [this](const std::string& name) { return lookup(name); });
  return symbol;
}

Value Builder::declare_formal(const ptx::Variable& variable) {
  const Symbol symbol = declare(variable);
  const auto bytes = static_cast<std::uint32_t>(size_of(variable));
  if (symbol.kind == Symbol::Kind::frame)
    return {std::nullopt, static_cast<std::uint32_t>(symbol.value), bytes};
  if (symbol.kind != Symbol::Kind::reg || variable.series || variable.lanes != 1)
    throw ptx::Error(variable.line, "`" + variable.name + "` must be a .param variable or a scalar register");
  const Slot slot = new_registers(2);
  slots_.back()[0] = slot;
  read(slot + 1);
  return {read(slot), 0, bytes};
}

void Builder::declare_signature(const ptx::Function& function) {
  if (!function.is_entry) {
    for (const ptx::Variable& result : function.results) code_.results.push_back(declare_formal(result));
    for (const ptx::Variable& parameter : function.parameters)
      code_.parameters.push_back(declare_formal(parameter));
    return;
  }
  const std::vector<Kernel::Parameter> layout = lay_out_parameters(function);
  for (std::size_t index = 0; index < layout.size(); ++index) {
    const ptx::Variable& parameter = function.parameters[index];
    declare(parameter.name,
            {Symbol::Kind::kernel_parameter, kernel_parameters + layout[index].offset, &parameter},
            parameter.line);
  }
}

void Builder::add(const ptx::Statement& statement) {
  if (const auto* instruction = std::get_if<ptx::Instruction>(&statement)) {
    add_instruction(*instruction);
  } else if (const auto* variable = std::get_if<ptx::Variable>(&statement)) {
    declare(*variable);
  } else if (const auto* label = std::get_if<ptx::Label>(&statement)) {
    code_.labels[lookup(label->name)->value] = static_cast<std::uint32_t>(code_.steps.size());
    if (!code_.steps.empty()) code_.steps.back().ends_block = true;
    ++stretch_;
  } else if (const auto* targets = std::get_if<ptx::BranchTargets>(&statement)) {
    add_branch_table(*targets);
  } else if (std::holds_alternative<ptx::OpenScope>(statement)) {
    open_scope();
  } else if (std::holds_alternative<ptx::CloseScope>(statement)) {
    close_scope();
  }
}

void Builder::add_branch_table(const ptx::BranchTargets& targets) {
  for (const std::string& name : targets.labels) {
    const auto label = find({.name = name}, Symbol::Kind::label);
    if (!label) throw ptx::Error(code_.places.back().line, "`" + name + "` is not a label");
    code_.branch_tables[lookup(targets.name)->value].push_back(*label);
  }
}

void Builder::add_instruction(const ptx::Instruction& instruction) {
  syntax_ = &instruction;
  temporaries_used_ = 0;
  written_.clear();
  const std::size_t first_step = code_.steps.size();
  try {
    decode();
    if (instruction.guard) apply_guard(first_step);
  } catch (const UnknownInstruction& unknown) {
    code_.steps.resize(first_step);
    flows_.erase(flows_.lower_bound(first_step), flows_.end());
    refuse(unknown.what());
  }
  if (!instruction.guard)
    for (const Slot slot : written_) uses_[slot].written_in = stretch_;
  if (first_step < code_.steps.size()) code_.steps[first_step].is_first = true;
  code_.place_of_step.resize(code_.steps.size(), static_cast<std::uint32_t>(code_.places.size()));
  code_.places.push_back({instruction.line, instruction.source});
  syntax_ = nullptr;
}

void Builder::decode() {
  const auto try_each = [this](const auto& table) {
    const auto [begin, end] = table.equal_range(syntax_->opcode);
    return std::any_of(begin, end, [this](const auto& entry) {
      modifiers_.assign(syntax_->modifiers.begin(), syntax_->modifiers.end());
      written_.clear();
      return entry.second(*this);
    });
  };
  if (!try_each(tables().machine) && !try_each(tables().registers)) unknown("");
  if (!modifiers_.empty()) unknown("it does not know `." + std::string(modifiers_.front()) + "` here");
}

void Builder::refuse(const std::string& why) {
  emit(run_unknown, {});
  if (!code_.unsupported.empty()) return;
  std::string name = syntax_->opcode;
  for (const std::string& modifier : syntax_->modifiers) name += "." + modifier;
  code_.unsupported = "the emulator cannot run `" + name + "` at PTX line " + std::to_string(syntax_->line) +
                      (why.empty() ? "" : ": " + why);
}

void Builder::apply_guard(std::size_t first_step) {
  if (!is_predicate(*syntax_->guard)) invalid("`" + syntax_->guard->name + "` is not a predicate register");
  const Slot predicate = read(find_register(syntax_->guard->name)->slot);
  Slot guard = predicate;
  // An early step must not change the guard of a later one.
  if (code_.steps.size() > first_step + 1 && std::ranges::count(written_, guard) != 0) {
    guard = temporary();
    emit_copy(guard, predicate);
    std::rotate(code_.steps.begin() + static_cast<std::ptrdiff_t>(first_step), code_.steps.end() - 1,
                code_.steps.end());
    // Whatever ends a block here goes on to the next step, which is what no entry means.
    flows_.erase(flows_.lower_bound(first_step), flows_.end());
    ++first_step;
  }
  for (Step& step : std::span(code_.steps).subspan(first_step)) {
    step.guard = guard;
    step.when = syntax_->guard->negated ? Step::When::clear : Step::When::set;
  }
}

void Builder::rank_steps() {
  std::vector<std::uint32_t> block_of;
  std::uint32_t blocks = 0;
  for (const Step& step : code_.steps) {
    block_of.push_back(blocks);
    if (step.ends_block) ++blocks;
  }
  // A branch table is a node of its own, because any number of branches may share it.
  FlowGraph graph(blocks);
  for (const std::vector<std::uint32_t>& table : code_.branch_tables) {
    graph.emplace_back();
    for (const std::uint32_t label : table) graph.back().push_back(block_of[code_.labels[label]]);
  }
  for (std::size_t index = 0; index < code_.steps.size(); ++index) {
    const Step& step = code_.steps[index];
    if (!step.ends_block) continue;
    const Flow& flow = flows_[index];
    std::vector<std::uint32_t>& successors = graph[block_of[index]];
    if (flow.label) successors.push_back(block_of[code_.labels[*flow.label]]);
    if (flow.branch_table) successors.push_back(blocks + *flow.branch_table);
    if (flow.continues || step.when != Step::When::always) successors.push_back(block_of[index] + 1);
  }
  const std::vector<std::uint32_t> ranks = rank_blocks(graph);
  for (const std::uint32_t block : block_of) code_.ranks.push_back(ranks[block]);
}

void Builder::emit(const Instruction& instruction) {
  code_.steps.push_back({instruction});
}

void Builder::emit(Handler handler, std::initializer_list<Slot> slots, std::uint64_t mode) {
  Instruction instruction{handler, mode};
  if (slots.size() > instruction.slots.size()) unknown("it has too many operands");
  std::ranges::copy(slots, instruction.slots.begin());
  emit(instruction);
}

void Builder::emit_control(Handler handler, std::initializer_list<Slot> slots, std::uint64_t mode,
                           Flow flow) {
  emit(handler, slots, mode);
  code_.steps.back().ends_block = true;
  flows_[code_.steps.size() - 1] = flow;
}

}  // namespace oxide::emulator
