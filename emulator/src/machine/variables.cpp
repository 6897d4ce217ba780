// Room for a module's variables, and their first values.
#include <bit>
#include <cstring>

#include "isa/lanewise.hpp"
#include "machine/memory.hpp"
#include "machine/module.hpp"

namespace oxide::emulator {

std::uint64_t size_of(const ptx::Variable& variable) {
  constexpr std::uint64_t max_bytes = 1ULL << 40;
  const std::uint64_t element = std::uint64_t{ptx::bytes_of(variable.type)} * variable.lanes;
  if (element == 0 || variable.count > max_bytes / element)
    throw ptx::Error(variable.line, "`" + variable.name + "` is too large");
  return element * variable.count;
}

std::uint64_t alignment_of(const ptx::Variable& variable) {
  constexpr std::uint64_t max_alignment = 1U << 24;
  if (variable.align > max_alignment || (variable.align != 0 && !std::has_single_bit(variable.align)))
    throw ptx::Error(variable.line,
                     "the alignment of `" + variable.name + "` is not a power of two up to 2^24");
  return std::max(variable.align,
                  std::bit_ceil(std::uint64_t{ptx::bytes_of(variable.type)} * variable.lanes));
}

std::optional<std::uint64_t> literal_bits(const ptx::Operand& literal, ptx::Type type) {
  using Kind = ptx::Operand::Kind;
  using ptx::Type;
  const std::uint64_t bits = literal.bits;
  if (literal.kind == Kind::integer) {
    if (type == Type::f32) return to_register(static_cast<float>(static_cast<std::int64_t>(bits)));
    if (type == Type::f64) return to_register(static_cast<double>(static_cast<std::int64_t>(bits)));
    return type == Type::pred ? bits != 0 : bits;
  }
  if (literal.kind == Kind::f32) {
    if (type == Type::f64) return to_register(static_cast<double>(from_register<float>(bits)));
    if (ptx::bytes_of(type) == 4) return bits;
  }
  if (literal.kind == Kind::f64) {
    if (type == Type::f32 || type == Type::b32)
      return to_register(static_cast<float>(from_register<double>(bits)));
    if (ptx::bytes_of(type) == 8) return bits;
  }
  return std::nullopt;
}

Module::State::~State() {
  for (const std::uint64_t address : allocations_)
    memory_.state().release(address, Memory::State::Origin::variable);
}

std::uint64_t Module::State::allocate(const ptx::Variable& variable, std::uint64_t bytes,
                                      std::uint64_t alignment, const std::string& name) {
  const std::uint64_t address = memory_.state().allocate(bytes, std::max<std::uint64_t>(alignment, 256),
                                                         Memory::State::Origin::variable, name);
  if (address == 0) throw ptx::Error(variable.line, "the host has no room for `" + variable.name + "`");
  allocations_.push_back(address);
  return address;
}

Symbol Module::State::define(const ptx::Variable& variable) {
  if (variable.opaque) return {};
  const std::uint64_t bytes = size_of(variable);
  const std::uint64_t alignment = alignment_of(variable);
  if (variable.space == ptx::Space::shared) {
    shared_variables.push_back({bytes, alignment, variable.count == 0});
    return {Symbol::Kind::shared, shared_variables.size() - 1, &variable};
  }
  if (variable.external) return {};
  if (variable.space == ptx::Space::global) {
    // Whole words, because compilers make a byte's atomics from those of the word around it.
    return {Symbol::Kind::global,
            allocate(variable, align_up(bytes, 4), alignment, "variable `" + variable.name + "`"), &variable};
  }
  if (variable.space != ptx::Space::constant)
    throw ptx::Error(variable.line, "`" + variable.name + "` must be declared in a function");
  const std::uint64_t offset = align_up(constant_bank.size, alignment);
  if (offset + bytes > constant_bank_bytes)
    throw ptx::Error(variable.line, "`" + variable.name + "` does not fit in the 64 KiB of constant memory");
  if (constant_bank.address == 0)
    constant_bank.address = allocate(variable, constant_bank_bytes, 256, "constant bank");
  constant_bank.size = offset + bytes;
  return {Symbol::Kind::constant, offset, &variable};
}

std::uint64_t Module::State::host_address(const Symbol& symbol) const {
  if (symbol.kind == Symbol::Kind::constant) return constant_bank.address + symbol.value;
  return symbol.kind == Symbol::Kind::global ? symbol.value : 0;
}

std::uint64_t Module::State::initial_bits(const ptx::Variable& variable, const ptx::Initial& initial,
                                          const Lookup& lookup) {
  const ptx::Operand& value = initial.value;
  if (value.kind != ptx::Operand::Kind::name) {
    if (const auto bits = literal_bits(value, variable.type)) return *bits;
    throw ptx::Error(variable.line, "an initial value of `" + variable.name + "` does not fit its type");
  }
  if (const Symbol* target = lookup(value.name)) {
    if (target->kind == Symbol::Kind::function) return take_address(*target) + value.bits;
    if (target->kind == Symbol::Kind::global) return target->value + value.bits;
    if (target->kind == Symbol::Kind::constant)
      return (initial.generic ? window_of(Space::constant) : 0) + target->value + value.bits;
  }
  throw ptx::Error(variable.line, "`" + variable.name + "` is initialized with `" + value.name +
                                      "`, which is no function, .global or .const variable of this module");
}

void Module::State::initialize(const Symbol& symbol, const Lookup& lookup) {
  const std::uint64_t address = host_address(symbol);
  if (address == 0) return;
  const ptx::Variable& variable = *symbol.variable;
  const std::uint64_t element = ptx::bytes_of(variable.type);
  const std::uint64_t elements = size_of(variable) / element;
  for (const ptx::Initial& initial : variable.initializer) {
    if (initial.index >= elements)
      throw ptx::Error(variable.line, "`" + variable.name + "` has too many initial values");
    std::uint64_t bits = initial_bits(variable, initial, lookup);
    if (initial.mask != 0) bits = (bits & initial.mask) >> std::countr_zero(initial.mask);
    std::memcpy(host_pointer(address + initial.index * element), &bits, std::min(element, sizeof bits));
  }
}

void Module::State::define_variables(const ptx::Module& syntax) {
  for (const ptx::Variable& variable : syntax.variables) {
    const auto [entry, is_new] = symbols_.try_emplace(variable.name);
    Symbol& symbol = entry->second;
    if (!is_new && variable.external) continue;
    if (symbol.kind != Symbol::Kind::unavailable &&
        (symbol.variable == nullptr || !symbol.variable->external))
      throw ptx::Error(variable.line, "`" + variable.name + "` is defined twice");
    symbol = define(variable);
    if (const std::uint64_t address = host_address(symbol))
      host_visible[variable.name] = {address, size_of(variable)};
  }
  for (const ptx::Variable& variable : syntax.variables) {
    const Symbol& symbol = symbols_.at(variable.name);
    if (symbol.variable == &variable)
      initialize(symbol, [this](const std::string& name) { return find(name); });
  }
}

}  // namespace oxide::emulator
