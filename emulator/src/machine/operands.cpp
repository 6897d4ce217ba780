// The part of Builder that reads modifiers and turns operands into slots.
#include <algorithm>

#include "machine/builder.hpp"
#include "machine/instructions/families.hpp"
#include "machine/warp.hpp"

namespace oxide::emulator {
namespace {

using Kind = ptx::Operand::Kind;

constexpr Slot discard_slot = 1;
constexpr Slot carry_slot = 3;

std::uint64_t same(std::uint64_t value) {
  return value;
}
std::uint64_t plus(Mode offset, std::uint64_t base) {
  return base + offset.bits;
}
bool negation(std::uint64_t predicate) {
  return (predicate & 1) == 0;
}

void shared_address(const Instruction& instruction, Lanes& lanes) {
  const Block& block = lanes.warp->block;
  const std::uint64_t address = block.shared_base() + block.grid.entry().shared_offsets.at(instruction.mode);
  Row& out = lanes.out(instruction.slots[0]);
  for_each_lane(lanes.mask, [&](unsigned lane) { out[lane] = address; });
}

unsigned rows_of(ptx::Type type) {
  return type == ptx::Type::b128 ? 2 : 1;
}

std::optional<unsigned> component_named(std::string_view name) {
  for (const std::string_view letters : {"xyzw", "rgba"})
    if (name.size() == 1 && letters.find(name) != std::string_view::npos) return letters.find(name);
  return std::nullopt;
}

}  // namespace

bool Builder::take(std::string_view modifier) {
  return take_one_of({modifier}).has_value();
}

std::optional<unsigned> Builder::take_one_of(std::initializer_list<std::string_view> modifiers) {
  const auto found = std::ranges::find_first_of(modifiers_, modifiers);
  if (found == modifiers_.end()) return std::nullopt;
  const auto index = static_cast<unsigned>(std::ranges::find(modifiers, *found) - modifiers.begin());
  modifiers_.erase(found);
  return index;
}

ptx::Type Builder::take_type() {
  for (auto it = modifiers_.begin(); it != modifiers_.end(); ++it) {
    if (const auto type = ptx::type_named(*it)) {
      modifiers_.erase(it);
      return *type;
    }
  }
  unknown("it has no known type");
}

std::span<const ptx::Operand> Builder::operands(std::size_t count) const {
  if (syntax_->operands.size() != count) unknown("it should have " + std::to_string(count) + " operands");
  return syntax_->operands;
}

const Symbol* Builder::lookup(const std::string& name) const {
  const Symbol* symbol = scopes_.find(name).symbol;
  return symbol != nullptr ? symbol : module_.find(name);
}

std::optional<std::uint32_t> Builder::find(const ptx::Operand& operand, Symbol::Kind kind) const {
  const Symbol* symbol = operand.kind == Kind::name ? lookup(operand.name) : nullptr;
  if (symbol == nullptr || symbol->kind != kind) return std::nullopt;
  return static_cast<std::uint32_t>(symbol->value);
}

Slot Builder::new_registers(unsigned count) {
  code_.registers += count;
  uses_.resize(code_.registers);
  return code_.registers - count;
}

std::optional<Builder::Register> Builder::find_register(const std::string& name) {
  const std::size_t dot = name.find('.');
  const auto [symbol, index] = scopes_.find(name.substr(0, dot));
  if (symbol == nullptr || symbol->kind != Symbol::Kind::reg) return std::nullopt;
  const ptx::Variable& variable = *symbol->variable;
  std::optional<unsigned> component;
  if (dot != std::string::npos && variable.lanes > 1) component = component_named(name.substr(dot + 1));
  if (dot == std::string::npos && variable.lanes == 1) component = 0;
  if (!component || *component >= variable.lanes) unknown("`" + name + "` is not a scalar register");
  const auto [entry, is_new] = slots_[symbol->value].try_emplace(index);
  if (is_new) entry->second = new_registers(variable.lanes * rows_of(variable.type));
  return Register{entry->second + *component * rows_of(variable.type), variable.type};
}

Slot Builder::read(Slot slot) {
  if (uses_[slot].written_in != stretch_) uses_[slot].maybe_unset = true;
  return slot;
}

Slot Builder::symbol_address(const Symbol& symbol, const ptx::Operand& operand) {
  switch (symbol.kind) {
    case Symbol::Kind::frame: return sum(frame_base_slot, symbol.value + operand.bits);
    case Symbol::Kind::kernel_parameter:
    case Symbol::Kind::global:
    case Symbol::Kind::constant: return constant(symbol.value + operand.bits);
    case Symbol::Kind::function: return constant(module_.take_address(symbol) + operand.bits);
    case Symbol::Kind::shared: {
      code_.shared_variables.push_back(static_cast<std::uint32_t>(symbol.value));
      const Slot slot = temporary();
      emit(shared_address, {slot}, symbol.value);
      return sum(slot, operand.bits);
    }
    default: unknown("`" + operand.name + "` has no address in this module");
  }
}

Slot Builder::source(const ptx::Operand& operand, ptx::Type type) {
  const bool is_wide = type == ptx::Type::b128;
  const auto found = operand.kind == Kind::name ? find_register(operand.name) : std::nullopt;
  if (is_wide && (!found || found->type != type || operand.negated || operand.bits != 0))
    unknown("it needs a .b128 register");
  if (found) {
    // The bits above a register's width are arbitrary, and only a predicate is sure to be 0 or 1.
    if ((found->type == ptx::Type::pred) != (type == ptx::Type::pred) ||
        ptx::bytes_of(found->type) < ptx::bytes_of(type))
      unknown("`" + operand.name + "` is a ." + std::string(ptx::name_of(found->type)) + ", not a ." +
              std::string(ptx::name_of(type)));
    if (operand.negated && type != ptx::Type::pred) unknown("only a predicate can have `!`");
    if (is_wide) read(found->slot + 1);
    if (!operand.negated) return sum(read(found->slot), operand.bits);
    const Slot slot = temporary();
    emit(lanewise<negation>, {slot, read(found->slot)});
    return slot;
  }
  if (operand.kind != Kind::name) {
    const auto bits = literal_bits(operand, type);
    if (!bits) unknown("an operand is not a ." + std::string(ptx::name_of(type)));
    return constant(operand.negated ? *bits == 0 : *bits);
  }
  if (const Symbol* symbol = lookup(operand.name)) return symbol_address(*symbol, operand);
  const auto special = read_special_register(*this, operand.name);
  if (!special) invalid("`" + operand.name + "` is not declared");
  if (operand.negated) emit(lanewise<negation>, {*special, *special});
  return sum(*special, operand.bits);
}

Slot Builder::destination(const ptx::Operand& operand) {
  if (operand.kind == Kind::sink) return discard();
  if (operand.kind != Kind::name || operand.negated || operand.bits != 0)
    unknown("its result needs a register");
  const auto found = find_register(operand.name);
  if (!found) invalid("`" + operand.name + "` is not a declared register");
  for (unsigned row = 0; row < rows_of(found->type); ++row) written_.push_back(found->slot + row);
  return found->slot;
}

Slot Builder::wide_destination(const ptx::Operand& operand) {
  const Slot slot = destination(operand);
  if (operand.kind != Kind::sink && find_register(operand.name)->type != ptx::Type::b128)
    unknown("it needs a .b128 register");
  return slot;
}

Slot Builder::constant(std::uint64_t bits) {
  const auto [entry, is_new] =
      constants_.try_emplace(bits, static_cast<Slot>(code_.constants.size()) | constant_slot);
  if (is_new) code_.constants.emplace_back().fill(bits);
  return entry->second;
}

Slot Builder::discard() {
  return discard_slot;
}

Slot Builder::carry() {
  return read(carry_slot);
}

Slot Builder::temporary() {
  if (temporaries_used_ == temporaries_.size()) temporaries_.push_back(new_registers(1));
  return temporaries_[temporaries_used_++];
}

Slot Builder::sum(Slot base, std::uint64_t offset) {
  if (offset == 0) return base;
  const Slot slot = temporary();
  emit(lanewise<plus>, {slot, base}, offset);
  return slot;
}

void Builder::emit_copy(Slot to, Slot from) {
  emit(lanewise<same>, {to, from});
}

std::vector<ptx::Operand> Builder::elements(const ptx::Operand& operand, unsigned count) const {
  if (operand.kind == Kind::vector && operand.elements.size() == count) return operand.elements;
  if (count == 1) return {operand};
  if (operand.kind != Kind::name || count > 4) unknown("it needs a vector of " + std::to_string(count));
  std::vector<ptx::Operand> parts;
  parts.reserve(count);
  for (unsigned index = 0; index < count; ++index)
    parts.push_back({.name = operand.name + '.' + "xyzw"[index]});
  return parts;
}

Address Builder::address(const ptx::Operand& operand, Space space) {
  if (operand.kind != Kind::address || !operand.elements.empty()) unknown("it needs an address");
  if (operand.name.empty()) return {space, constant(operand.bits), 0};
  const Symbol* symbol = lookup(operand.name);
  std::uint64_t offset = operand.bits;
  Slot base = frame_base_slot;
  if (symbol != nullptr && symbol->kind == Symbol::Kind::frame)
    offset += symbol->value;
  else
    base = source({.name = operand.name}, ptx::Type::u16);  // Or any wider one.

  Space own = space;
  switch (symbol != nullptr ? symbol->kind : Symbol::Kind::reg) {
    case Symbol::Kind::frame: own = Space::local; break;
    case Symbol::Kind::kernel_parameter: own = Space::param; break;
    case Symbol::Kind::global: own = Space::global; break;
    case Symbol::Kind::constant: own = Space::constant; break;
    case Symbol::Kind::shared: own = Space::shared; break;
    default: break;
  }
  const bool fits = own == space || space == Space::generic ||
                    (own == Space::shared && space == Space::cluster) ||
                    (own == Space::local && space == Space::param);
  if (!fits) invalid("`" + operand.name + "` is in another state space");
  const auto small = static_cast<std::int32_t>(offset);
  if (static_cast<std::uint64_t>(small) == offset) return {own, base, small};
  return {own, sum(base, offset), 0};
}

bool Builder::is_predicate(const ptx::Operand& operand) {
  const auto found = operand.kind == Kind::name ? find_register(operand.name) : std::nullopt;
  return found && found->type == ptx::Type::pred;
}

Value Builder::argument(const ptx::Operand& operand, bool is_result) {
  if (const auto offset = find(operand, Symbol::Kind::frame))
    return {std::nullopt, *offset, static_cast<std::uint32_t>(size_of(*lookup(operand.name)->variable))};
  const auto found = operand.kind == Kind::name ? find_register(operand.name) : std::nullopt;
  const ptx::Type type = found ? found->type : operand.kind == Kind::f32 ? ptx::Type::f32 : ptx::Type::b64;
  return {is_result ? destination(operand) : source(operand, type), 0, ptx::bytes_of(type)};
}

}  // namespace oxide::emulator
