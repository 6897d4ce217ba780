// Values and places that carry their layout, and the only code that reads and writes them.
#pragma once

#include <mlir/IR/ImplicitLocOpBuilder.h>

#include <optional>
#include <stdexcept>

#include "dialect/dialect.hpp"
#include "program/layout.hpp"

namespace oxide::mir {

/// Valid Rust that cannot be compiled. The text is a noun phrase: "a naked function".
struct Unsupported : std::runtime_error {
  explicit Unsupported(const std::string& what, std::string remedy = {})
      : runtime_error(what), help(std::move(remedy)) {}
  /// From an `unsupported` entry of the program.
  explicit Unsupported(Node node)
      : Unsupported(std::string(node["what"].text()), std::string(node.text_or_empty("help"))) {}

  std::string help;
};

using Values = llvm::SmallVector<mlir::Value, 2>;

struct Place {
  const Layout* layout = nullptr;
  mlir::Value address;
  std::uint64_t align = 1;  ///< Less than the layout's inside a packed struct.
  mlir::Value metadata;     ///< The length or vtable of an unsized place.
  std::optional<std::uint64_t> variant;
};

/// Its layout's scalars; or if it lives in memory, where. A zero-sized one has neither.
struct Operand {
  const Layout* layout = nullptr;
  Values scalars;
  std::optional<Place> memory;
  bool moved = false;            ///< Nothing reads `memory` again, so a callee may change it.
  std::optional<Node> constant;  ///< The constant that `memory` holds.

  /// The scalar of a one-scalar operand; the address of a wide pointer.
  mlir::Value first() const;
};

class Builder : public mlir::ImplicitLocOpBuilder {
 public:
  /// Locals go at the start of `entry`.
  Builder(mlir::Location location, mlir::Block* entry);

  mlir::Type pointer_type() { return mlir::LLVM::LLVMPointerType::get(getContext()); }
  mlir::Value integer(const llvm::APInt& value);
  mlir::Value integer(mlir::Type type, std::int64_t value);
  mlir::Value usize(std::uint64_t value) { return integer(llvm::APInt(64, value)); }

  mlir::Value binary(Operator op, mlir::Value left, mlir::Value right, bool is_signed = false,
                     bool unchecked = false);
  mlir::Value compare(Relation relation, mlir::Value left, mlir::Value right, bool is_signed = false);
  mlir::Value select(mlir::Value condition, mlir::Value yes, mlir::Value no);
  mlir::Value cast(mlir::Value value, mlir::Type type, bool is_signed = false);
  mlir::Value transmute(mlir::Value value, mlir::Type type);
  mlir::Value math(llvm::StringRef function, mlir::ValueRange args);
  /// Between a Rust `bool` and a condition.
  mlir::Value to_bool(mlir::Value condition) { return cast(condition, getI8Type()); }
  mlir::Value to_condition(mlir::Value boolean) { return cast(boolean, getI1Type()); }

  mlir::Value offset(mlir::Value address, std::uint64_t bytes);
  mlir::Value index(mlir::Value address, mlir::Value index, std::uint64_t stride, bool wrapping = false);
  mlir::Value load(const Place& place, const Scalar& scalar);
  void store(const Place& place, const Scalar& scalar, mlir::Value value);

  Place local(const Layout& layout, std::uint64_t least_align = 1);
  Operand read(const Place& place);
  void write(const Place& place, const Operand& value);
  void write(const Place& place, Values scalars) { write(place, Operand{place.layout, std::move(scalars)}); }
  /// A place that holds the operand, not to be changed.
  Place in_memory(const Operand& value);
  /// A new local that holds the operand.
  Place copy_of(const Operand& value, std::uint64_t least_align = 1);

  /// Runs `body` only if the condition holds.
  void when(mlir::Value condition, llvm::function_ref<void()> body);
  /// Runs `body` on 0, 1, .. below `count`, until it gives a false condition. It may give none.
  void repeat(mlir::Value count, llvm::function_ref<mlir::Value(mlir::Value)> body);
  mlir::Block* new_block();

 private:
  void branch(mlir::Value condition, mlir::Block* yes, mlir::Block* no);

  mlir::Block* entry_;
};

mlir::Type type_of(const Scalar& scalar, mlir::MLIRContext* context);

/// The type of a layout's only scalar.
mlir::Type scalar_type(const Layout& layout, mlir::MLIRContext* context);

}  // namespace oxide::mir
