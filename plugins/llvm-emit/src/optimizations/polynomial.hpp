// Indices as sums of products, so that two of them can be subtracted.
#pragma once

#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/IRBuilder.h>

#include <map>

namespace oxide::llvm_emit {

/// Arithmetic is modulo 2^64, so it is exact even where the program wraps.
struct Polynomial {
  /// The numbers of its factors in an `Algebra`, sorted. Empty for the constant term.
  using Product = llvm::SmallVector<unsigned, 3>;

  std::map<Product, std::uint64_t> terms;  ///< No coefficient is 0.

  static Polynomial constant(std::uint64_t value);
  void add(const Polynomial& other, std::uint64_t times = 1);
  Polynomial operator-(const Polynomial& other) const;
  Polynomial operator*(const Polynomial& other) const;
  /// Removes the constant term, and returns it.
  std::uint64_t take_constant();
};

/// A factor is an integer that is not taken apart further. One of under 64 bits counts as zero-extended.
class Algebra {
 public:
  /// `ignored` also looks through narrow arithmetic that may wrap, so its results are only guesses.
  enum class Wrapping { exact, ignored };

  explicit Algebra(Wrapping wrapping = Wrapping::exact) : wrapping_(wrapping) {}

  /// It equals `value` unless that is poison. `value` has at most 64 bits.
  Polynomial of(llvm::Value* value) { return of(value, 0); }

  llvm::Value* factor(unsigned number) const { return factors_[number]; }
  llvm::SmallVector<llvm::Value*> factors(const Polynomial& polynomial) const;

  llvm::ConstantRange range(const Polynomial& polynomial,
                            llvm::function_ref<llvm::ConstantRange(llvm::Value*)> of_factor) const;

  /// Computes it as an i64 that is poison only if a factor is.
  llvm::Value* expand(const Polynomial& polynomial, llvm::IRBuilder<>& builder) const;

 private:
  Polynomial of(llvm::Value* value, unsigned depth);
  std::optional<Polynomial> take_apart(llvm::Value* value, unsigned depth);

  Wrapping wrapping_;
  std::vector<llvm::Value*> factors_;
  llvm::DenseMap<llvm::Value*, Polynomial> known_;
};

}  // namespace oxide::llvm_emit
