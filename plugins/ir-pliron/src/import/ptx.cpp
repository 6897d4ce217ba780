// `cuda_oxide_intrinsic_ptx(code, operands)`: a row of cuda-device's tables, or a `ptx_asm!`.
#include <llvm/ADT/StringExtras.h>

#include <oxide/arch.hpp>
#include <oxide/support/text.hpp>

#include "import/body.hpp"
#include "import/constant_value.hpp"
#include "import/ptx_registers.hpp"
#include "import/ptx_template.hpp"

namespace oxide::mir {
namespace {

using Access = PtxRegisters::Access;

enum class Effects : std::uint8_t { pure, effectful, ordering };

constexpr const char* result_name = "out";
constexpr std::size_t most_registers = 4096;

Arch parse_arch(std::string_view name) {
  const std::optional<Arch> arch = Arch::parse(name);
  if (!arch) unknown("architecture", name);
  return *arch;
}

void require_architecture(const ConstantValue& code, const Program& program, FuncOp caller) {
  std::vector<std::string> needed;
  for (const ConstantValue& each : code["architectures"].elements()) needed.push_back(each.text());
  const Arch chosen = parse_arch(program.root()["arch"].text());
  const auto serves = [&](const std::string& name) { return chosen.includes(parse_arch(name)); };
  if (needed.empty() || llvm::any_of(needed, serves)) return;
  const std::string names = llvm::join(needed, " or ");
  const bool is_portable = parse_arch(needed.back()).features == Arch::Features::portable;
  throw Unsupported(concat('`', caller.getRustNameAttr().str(), "` without ", names),
                    concat("`arch` is ", chosen.sm(), ": set it to ", names, is_portable ? " or later" : ""));
}

void add_scalars(Builder& b, const Place& place, std::vector<Place>& all) {
  const Layout& layout = *place.layout;
  if (layout.is_zero_sized()) return;
  if (all.size() >= most_registers)
    throw Unsupported(concat("a PTX operand of more than ", most_registers, " registers"),
                      "pass a pointer to it");
  if (layout.kind == Layout::Kind::array) {
    for (std::uint64_t i = 0; i < layout.count; ++i) {
      const std::uint64_t offset = i * layout.element().size;
      add_scalars(
          b, {&layout.element(), b.offset(place.address, offset), llvm::MinAlign(place.align, offset)}, all);
    }
  } else if (layout.kind == Layout::Kind::structure) {
    for (std::size_t i = 0; i < layout.fields.size(); ++i) add_scalars(b, field(b, place, i), all);
  } else if (layout.scalars.size() == 1) {
    all.push_back(place);
  } else {
    throw Unsupported(concat("passing `", layout.name, "` to PTX"), "pass a number or a thin pointer");
  }
}

// Turns each placeholder into the registers or the text that it stands for.
class Substitution {
 public:
  Substitution(Builder& b, const ConstantValue& code, const Place& operands, const Place& result)
      : b_(b), registers_(b) {
    places_.emplace(result_name, result);
    for (const auto [index, name] : llvm::enumerate(code["operands"].elements())) {
      if (!places_.emplace(name.text(), field(b, operands, index)).second)
        throw Unsupported("a second PTX operand named `" + name.text() + "`");
    }
    for (const ConstantValue& each : code["integers"].elements())
      constants_[each["0"].text()] = llvm::toString(each["1"].integer(), 10);
    for (const ConstantValue& each : code["texts"].elements())
      constants_[each["0"].text()] = escaped(llvm::StringRef(each["1"].text()).rtrim('\0'));
  }

  std::string apply(const std::vector<TemplatePiece>& pieces) {
    for (const TemplatePiece& piece : pieces) {
      const auto* placeholder = std::get_if<Placeholder>(&piece);
      if (placeholder != nullptr && access_of(*placeholder) != Access::read) spell(*placeholder);
    }
    const auto is_result = [](const auto& entry) { return std::get<0>(entry.first) == result_name; };
    if (std::cmp_not_equal(llvm::count_if(bound_, is_result), scalars_of(places_.at(result_name)).size()))
      throw Unsupported("PTX that does not write all of its result");
    std::string code;
    for (const TemplatePiece& piece : pieces) {
      const auto* text = std::get_if<std::string>(&piece);
      code += text != nullptr ? escaped(*text) : spell(std::get<Placeholder>(piece));
    }
    return code;
  }

  PtxRegisters& registers() { return registers_; }

 private:
  static Access access_of(const Placeholder& placeholder) {
    if (placeholder.name == result_name) return Access::write;
    return placeholder.updated ? Access::update : Access::read;
  }

  std::vector<Place> scalars_of(const Place& place) {
    std::vector<Place> all;
    add_scalars(b_, place, all);
    return all;
  }

  std::string spell(const Placeholder& placeholder) {
    const std::string& name = placeholder.name;
    if (const auto constant = constants_.find(name); constant != constants_.end()) return constant->second;
    const auto operand = places_.find(name);
    if (operand == places_.end()) throw Unsupported("the unknown placeholder `$" + name + "`");
    const Access access = access_of(placeholder);
    const Place place = access == Access::update ? deref(b_.read(operand->second)) : operand->second;
    const std::vector<Place> scalars = scalars_of(place);
    const auto register_of = [&](std::size_t index) {
      if (index >= scalars.size()) throw Unsupported(concat("the placeholder `$", name, '[', index, "]`"));
      // What is written has one register, however often it is named.
      std::string& known = bound_[{name, index, access == Access::read ? placeholder.form : "+"}];
      if (known.empty()) known = registers_.bind(scalars[index], placeholder.form, access);
      return known;
    };
    if (placeholder.index) return register_of(*placeholder.index);
    if (scalars.size() == 1 && place.layout->kind != Layout::Kind::array) return register_of(0);
    if (!placeholder.form.empty() && place.layout->kind != Layout::Kind::array)
      throw Unsupported(concat("passing `", place.layout->name, "` in one register"));
    return concat('{', llvm::join(llvm::map_to_vector(llvm::seq(scalars.size()), register_of), ", "), '}');
  }

  Builder& b_;
  PtxRegisters registers_;
  std::map<std::string, Place> places_;
  std::map<std::string, std::string> constants_;
  std::map<std::tuple<std::string, std::size_t, std::string>, std::string> bound_;
};

}  // namespace

void Body::ptx(Node call) {
  const ConstantValue code(program_, call["args"].at(0));
  require_architecture(code, program_, function_);
  Substitution substitution(b_, code, b_.in_memory(operand(call["args"].at(1))), place(call["destination"]));
  std::string text = substitution.apply(parse_template(code["text"].text()));
  if (code["by_user"].integer().getBoolValue())
    text = concat('\n', source_mark(b_.getLoc()), text, '\n', source_end);
  const auto effects = static_cast<Effects>(code["effects"].integer().getLimitedValue(UINT8_MAX));
  substitution.registers().run(text, effects != Effects::pure, effects >= Effects::ordering);
}

}  // namespace oxide::mir
