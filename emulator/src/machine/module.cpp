#include "machine/module.hpp"

#include <algorithm>
#include <unordered_set>

#include "machine/builder.hpp"
#include "machine/instructions/families.hpp"

namespace oxide::emulator {
namespace {

std::optional<Extent> extent_directive(const ptx::Function& function, const std::string& name) {
  const auto found = function.directives.find(name);
  if (found == function.directives.end()) return std::nullopt;
  Extent extent{1, 1, 1};
  for (std::size_t axis = 0; axis < std::min(extent.size(), found->second.size()); ++axis)
    extent[axis] = static_cast<std::uint32_t>(std::min<std::uint64_t>(found->second[axis], UINT32_MAX));
  return extent;
}

}  // namespace

std::vector<Kernel::Parameter> lay_out_parameters(const ptx::Function& kernel) {
  constexpr std::uint64_t max_bytes = 32764;
  std::vector<Kernel::Parameter> parameters;
  std::uint64_t end = 0;
  for (const ptx::Variable& parameter : kernel.parameters) {
    parameters.push_back({align_up(end, alignment_of(parameter)), size_of(parameter)});
    end = parameters.back().offset + parameters.back().size;
    if (end > max_bytes)
      throw ptx::Error(parameter.line, "the parameters of `" + kernel.name + "` take more than 32764 bytes");
  }
  return parameters;
}

const Symbol* Module::State::find(const std::string& name) const {
  const auto found = symbols_.find(name);
  return found == symbols_.end() ? nullptr : &found->second;
}

std::uint64_t Module::State::take_address(const Symbol& function) {
  address_taken_.insert(function.value);
  return function_window + function.value * function_spacing;
}

const Code* Module::State::function_at(std::uint64_t address) const {
  const std::uint64_t index = (address - function_window) / function_spacing;
  return address % function_spacing == 0 && address_taken_.contains(index) ? &functions[index] : nullptr;
}

void Module::State::declare_functions(const ptx::Module& syntax) {
  functions.resize(syntax.functions.size());
  for (std::size_t index = 0; index < functions.size(); ++index) {
    const ptx::Function& function = syntax.functions[index];
    Code& code = functions[index];
    code.module = this;
    code.name = function.name;
    code.is_entry = function.is_entry;
    code.is_defined = function.defined || define_system_call(code);
    symbols_[function.name] = {Symbol::Kind::function, index};
  }
  for (const auto& [alias, target] : syntax.aliases)
    if (const Symbol* symbol = find(target)) symbols_[alias] = *symbol;
}

std::vector<const Code*> Module::State::reachable_from(const Code& kernel, bool through_pointers) const {
  std::vector<const Code*> reached{&kernel};
  std::unordered_set<const Code*> seen{&kernel};
  const auto reach = [&](const Code& code) {
    if (!code.is_entry && seen.insert(&code).second) reached.push_back(&code);
  };
  for (std::size_t next = 0; next < reached.size();) {
    for (const Call& call : reached[next++]->calls) {
      if (call.callee != nullptr)
        reach(*call.callee);
      else if (std::exchange(through_pointers, false))
        for (const std::uint64_t index : address_taken_) reach(functions[index]);
    }
  }
  return reached;
}

// As ptxas judges it: a call through a pointer may go to any function of that signature whose address is
// taken.
bool Module::State::may_recurse(const Code& code, std::unordered_map<const Code*, bool>& finished) const {
  if (const auto [entry, is_new] = finished.try_emplace(&code, false); !is_new) return !entry->second;
  const auto same = [](const std::vector<Value>& left, const std::vector<Value>& right) {
    return std::ranges::equal(left, right, {}, &Value::bytes, &Value::bytes);
  };
  for (const Call& call : code.calls) {
    const auto recurses_through = [&](std::uint64_t index) {
      const Code& target = functions[index];
      return !target.is_entry && same(call.arguments, target.parameters) &&
             same(call.results, target.results) && may_recurse(target, finished);
    };
    if (call.callee != nullptr ? may_recurse(*call.callee, finished)
                               : std::ranges::any_of(address_taken_, recurses_through))
      return true;
  }
  finished[&code] = true;
  return false;
}

// Returns the size of the static part.
std::uint64_t Module::State::lay_out_shared(const std::vector<const Code*>& reachable, Entry& entry) const {
  std::set<std::uint32_t> used;
  for (const Code* code : reachable)
    used.insert(code->shared_variables.begin(), code->shared_variables.end());
  std::uint64_t end = 0;
  std::uint64_t dynamic_alignment = 1;
  for (const std::uint32_t index : used) {
    const SharedVariable& variable = shared_variables[index];
    if (variable.is_dynamic) {
      dynamic_alignment = std::max({dynamic_alignment, variable.alignment, std::uint64_t{16}});
      continue;
    }
    end = align_up(end, variable.alignment);
    entry.shared_offsets[index] = static_cast<std::uint32_t>(end);
    end += variable.bytes;
  }
  entry.dynamic_shared_offset = align_up(end, dynamic_alignment);
  for (const std::uint32_t index : used)
    entry.shared_offsets.try_emplace(index, static_cast<std::uint32_t>(entry.dynamic_shared_offset));
  return end;
}

Kernel Module::State::make_kernel(const ptx::Function& syntax, Code& code) const {
  Kernel kernel{.name = code.name,
                .parameters = lay_out_parameters(syntax),
                .local_bytes = code.local_bytes,
                .max_threads = extent_directive(syntax, "maxntid"),
                .required_threads = extent_directive(syntax, "reqntid"),
                .required_cluster = extent_directive(syntax, "reqnctapercluster"),
                .code = &code};
  if (!kernel.parameters.empty())
    kernel.parameter_bytes = kernel.parameters.back().offset + kernel.parameters.back().size;
  // What only a pointer might reach is refused when it is reached.
  for (const Code* reached : reachable_from(code, false))
    if (kernel.unsupported.empty()) kernel.unsupported = reached->unsupported;
  const std::vector<const Code*> reachable = reachable_from(code, true);
  kernel.shared_bytes = lay_out_shared(reachable, code.entry);
  for (const Code* reached : reachable) code.entry.known_stack_bytes += reached->stack_bytes();
  if (std::unordered_map<const Code*, bool> finished; may_recurse(code, finished))
    code.entry.known_stack_bytes = code.stack_bytes();
  return kernel;
}

void Module::State::load(const ptx::Module& syntax) {
  if (syntax.address_size != 64) throw ptx::Error(1, "the module needs `.address_size 64`");
  files = syntax.files;
  declare_functions(syntax);
  define_variables(syntax);
  for (std::size_t index = 0; index < functions.size(); ++index)
    if (syntax.functions[index].defined) Builder(*this, functions[index]).build(syntax.functions[index]);
  for (std::size_t index = 0; index < functions.size(); ++index)
    if (syntax.functions[index].defined && syntax.functions[index].is_entry)
      kernels.push_back(make_kernel(syntax.functions[index], functions[index]));
}

Module::Module(const ptx::Module& syntax, Memory& memory) : state_(std::make_unique<State>(memory)) {
  state_->load(syntax);
}

Module::~Module() = default;

const std::vector<Kernel>& Module::kernels() const {
  return state_->kernels;
}

std::optional<Allocation> Module::variable(std::string_view name) const {
  const auto found = state_->host_visible.find(name);
  if (found == state_->host_visible.end()) return std::nullopt;
  return found->second;
}

}  // namespace oxide::emulator
