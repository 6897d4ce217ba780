// Branches, calls, and the ways in which a thread ends or pauses.
#include "machine/instructions/families.hpp"

namespace oxide::emulator {
namespace {

using Kind = ptx::Operand::Kind;

// Calls `body(lanes, value)` for each value that some lanes hold in `values`.
template <class T, class Body>
void for_each_value(LaneMask mask, const Row& values, Body body) {
  while (mask != 0) {
    const auto value = static_cast<T>(values[first_lane(mask)]);
    const LaneMask same =
        lanes_where(mask, [&](unsigned lane) { return static_cast<T>(values[lane]) == value; });
    mask &= ~same;
    body(same, value);
  }
}

void branch(const Instruction& instruction, Lanes& lanes) {
  lanes.warp->jump(lanes.mask, lanes.warp->code().labels[instruction.mode]);
}

void branch_indexed(const Instruction& instruction, Lanes& lanes) {
  const Code& code = lanes.warp->code();
  const std::vector<std::uint32_t>& table = code.branch_tables[instruction.mode];
  for_each_value<std::uint32_t>(
      lanes.mask, lanes.in(instruction.slots[0]), [&](LaneMask same, std::uint32_t index) {
        if (index >= table.size())
          lanes.warp->fail(Fault::Kind::invalid_call, first_lane(same),
                           "`brx.idx` has index " + std::to_string(index) + ", but only " +
                               std::to_string(table.size()) + " targets");
        lanes.warp->jump(same, code.labels[table[index]]);
      });
}

void call_directly(const Instruction& instruction, Lanes& lanes) {
  const Call& call = lanes.warp->code().calls[instruction.mode];
  lanes.warp->call(lanes.mask, *call.callee, call);
}

void call_indirectly(const Instruction& instruction, Lanes& lanes) {
  const Code& code = lanes.warp->code();
  for_each_value<std::uint64_t>(
      lanes.mask, lanes.in(instruction.slots[0]), [&](LaneMask same, std::uint64_t target) {
        const Code* callee = code.module->function_at(target);
        if (callee == nullptr || callee->is_entry || !callee->is_defined)
          lanes.warp->fail(
              Fault::Kind::invalid_call, first_lane(same),
              "the indirect call to " + hex(target) + " reaches no device function of this module");
        lanes.warp->call(same, *callee, code.calls[instruction.mode]);
      });
}

void return_from_call(const Instruction& /*instruction*/, Lanes& lanes) {
  lanes.warp->return_from_call(lanes.mask);
}

void exit_thread(const Instruction& /*instruction*/, Lanes& lanes) {
  lanes.warp->exit(lanes.mask);
}

void trap(const Instruction& /*instruction*/, Lanes& lanes) {
  lanes.warp->fail(Fault::Kind::trap, first_lane(lanes.mask), "the thread ran `trap`");
}

void breakpoint(const Instruction& /*instruction*/, Lanes& lanes) {
  lanes.warp->fail(Fault::Kind::trap, first_lane(lanes.mask),
                   "the thread ran `trap`, which is what `brkpt` is with no debugger");
}

void sleep(const Instruction& /*instruction*/, Lanes& lanes) {
  lanes.warp->note_poll();
}

bool decode_bra(Builder& builder) {
  builder.take("uni");
  const ptx::Operand& target = builder.operands(1)[0];
  const auto label = builder.find(target, Symbol::Kind::label);
  if (!label) builder.invalid("`" + target.name + "` is not a label");
  builder.emit_control(branch, {}, *label, {.label = label, .continues = false});
  return true;
}

bool decode_brx(Builder& builder) {
  builder.take("uni");
  if (!builder.take("idx")) return false;
  const auto operands = builder.operands(2);
  const auto table = builder.find(operands[1], Symbol::Kind::branch_table);
  if (!table) builder.invalid("`" + operands[1].name + "` is not a list of branch targets");
  builder.emit_control(branch_indexed, {builder.source(operands[0], ptx::Type::u32)}, *table,
                       {.branch_table = table, .continues = false});
  return true;
}

// call (results), target, (arguments), signature: all but the target may be left out.
bool decode_call(Builder& builder) {
  builder.take("uni");
  std::span<const ptx::Operand> operands = builder.syntax().operands;
  const auto take_list = [&](bool are_results) {
    std::vector<Value> values;
    if (operands.empty() || operands.front().kind != Kind::list) return values;
    for (const ptx::Operand& element : operands.front().elements)
      values.push_back(builder.argument(element, are_results));
    operands = operands.subspan(1);
    return values;
  };
  Call call{.results = take_list(true)};
  if (operands.empty()) Decoder::unknown("it needs a function");
  const ptx::Operand& target = operands.front();
  operands = operands.subspan(1);
  call.arguments = take_list(false);
  if (operands.size() > 1) Decoder::unknown("it has too many operands");

  std::vector<Call>& calls = builder.code().calls;
  if (const auto function = builder.find(target, Symbol::Kind::function)) {
    call.callee = &builder.module().functions[*function];
    if (call.callee->is_entry) builder.invalid("the kernel `" + target.name + "` cannot be called");
    if (!call.callee->is_defined) Decoder::unknown("the module does not define `" + target.name + "`");
    builder.emit_control(call_directly, {}, calls.size(), {});
  } else {
    builder.emit_control(call_indirectly, {builder.source(target, ptx::Type::u64)}, calls.size(), {});
  }
  calls.push_back(std::move(call));
  return true;
}

template <Handler handler>
bool decode_end(Builder& builder) {
  builder.take("uni");
  builder.operands(0);
  builder.emit_control(handler, {}, 0, {.continues = false});
  return true;
}

bool decode_nanosleep(Builder& builder) {
  builder.source(builder.operands(1)[0], builder.take_type());
  builder.emit(sleep, {});
  return true;
}

bool decode_pmevent(Builder& builder) {
  builder.take("mask");
  builder.operands(1);
  builder.emit(do_nothing, {});
  return true;
}

// Launches never overlap, so there is nothing to start early or wait for.
bool decode_griddepcontrol(Builder& builder) {
  builder.operands(0);
  if (!builder.take_one_of({"launch_dependents", "wait"})) return false;
  builder.emit(do_nothing, {});
  return true;
}

}  // namespace

void add_control_instructions(MachineTable& table) {
  table.insert({
      {"bra", decode_bra},
      {"brx", decode_brx},
      {"call", decode_call},
      {"ret", decode_end<return_from_call>},
      {"exit", decode_end<exit_thread>},
      {"trap", decode_end<trap>},
      {"brkpt", decode_end<breakpoint>},
      {"nanosleep", decode_nanosleep},
      {"pmevent", decode_pmevent},
      {"griddepcontrol", decode_griddepcontrol},
  });
}

}  // namespace oxide::emulator
