// A PTX module as written. Names are not resolved, and no opcode is known here.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace oxide::emulator::ptx {

enum class Type : std::uint8_t {
  pred,
  b8,
  b16,
  b32,
  b64,
  b128,
  u8,
  u16,
  u32,
  u64,
  s8,
  s16,
  s32,
  s64,
  u16x2,
  s16x2,
  f16,
  f16x2,
  bf16,
  bf16x2,
  tf32,
  f32,
  f64,
  e4m3x2,
  e5m2x2,
};

/// `name` has no dot.
std::optional<Type> type_named(std::string_view name);
std::string_view name_of(Type type);
/// 1 for a predicate.
unsigned bytes_of(Type type);

enum class Space : std::uint8_t { reg, param, local, shared, constant, global };

struct Operand {
  enum class Kind : std::uint8_t {
    name,     ///< A register, special register, variable, function or label, plus `bits` as in `table+8`.
    sink,     ///< `_`
    integer,  ///< `bits`, with constant expressions folded.
    f32,      ///< `0f..`: `bits` are a float's.
    f64,      ///< `0d..` or a decimal: `bits` are a double's.
    address,  ///< `[name+bits]`; `name` is empty in `[64]`. Whatever follows a comma is in `elements`.
    vector,   ///< `{a, b}`
    list,     ///< `(a, b)`, in a call
    pair,     ///< `a|b`
    element,  ///< `name[i+1]`: the one of `elements` is the index, as an address.
    minus,    ///< `-name`, in `vmad`
  };

  Kind kind = Kind::name;
  std::string name;  ///< With any component, as in `%tid.x`.
  std::uint64_t bits = 0;
  bool negated = false;  ///< `!p`
  std::vector<Operand> elements;
};

/// From the last `.loc`. `file` is a key of Module::files; `line` is 0 if there is none.
struct SourceLine {
  std::uint32_t file = 0;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

struct Instruction {
  std::optional<Operand> guard;
  std::string opcode;                  ///< "ld"
  std::vector<std::string> modifiers;  ///< "shared::cta", "v2", "f32"
  std::vector<Operand> operands;
  std::uint32_t line = 0;  ///< In the PTX.
  /// The innermost place, then each `inlined_at` in turn.
  std::vector<SourceLine> source;
};

/// One element of an initializer.
struct Initial {
  std::uint64_t index = 0;  ///< Counted in scalars, row-major. Elements left out are zero.
  Operand value;            ///< A number, or a name with an offset.
  bool generic = false;     ///< `generic(name)`
  std::uint64_t mask = 0;   ///< `0xFF00(name)` takes that byte of the address; 0 if it is whole.
};

struct Variable {
  std::string name;
  Space space = Space::reg;
  Type type = Type::b8;
  bool opaque = false;             ///< A texture, sampler or surface reference.
  unsigned lanes = 1;              ///< `.v2`, `.v4`
  std::uint64_t align = 0;         ///< 0 if not written. Never that of a `.ptr`'s target.
  std::uint64_t count = 1;         ///< The product of its dimensions; 0 for `[]` with no initializer.
  std::optional<unsigned> series;  ///< `%r<9>` declares %r0 to %r8.
  bool external = false;
  std::vector<Initial> initializer;
  std::uint32_t line = 0;
};

struct Label {
  std::string name;
};
struct BranchTargets {
  std::string name;
  std::vector<std::string> labels;
};
/// `.callprototype` or `.calltargets`, which an indirect call names last.
struct CallSignature {
  std::string name;
};
/// A `{` or `}` inside a body. They are balanced; names and labels between them are local.
struct OpenScope {};
struct CloseScope {};

using Statement =
    std::variant<Instruction, Variable, Label, BranchTargets, CallSignature, OpenScope, CloseScope>;

struct Function {
  std::string name;
  bool is_entry = false;
  bool defined = false;
  std::vector<Variable> results;
  std::vector<Variable> parameters;
  /// Without the dot: "maxntid" -> {256, 1, 1}, "explicitcluster" -> {}.
  std::map<std::string, std::vector<std::uint64_t>> directives;
  std::vector<Statement> body;
  std::uint32_t line = 0;
};

struct Module {
  unsigned version = 0;  ///< 78 for 7.8.
  std::string target;    ///< "sm_90a"
  unsigned address_size = 32;
  std::map<std::uint32_t, std::string> files;
  std::vector<Variable> variables;
  std::vector<Function> functions;  ///< One for each name: a definition replaces its declarations.
  std::map<std::string, std::string> aliases;
};

/// The module is not valid PTX.
struct Error : std::runtime_error {
  Error(std::uint32_t line, const std::string& message)
      : std::runtime_error("line " + std::to_string(line) + ": " + message) {}
};

/// Throws Error. Takes time and memory in proportion to the text, whatever it is.
Module parse(std::string_view text);

}  // namespace oxide::emulator::ptx
