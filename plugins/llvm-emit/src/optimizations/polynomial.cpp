#include "optimizations/polynomial.hpp"

#include <llvm/IR/PatternMatch.h>

namespace oxide::llvm_emit {
namespace {

constexpr unsigned max_depth = 24;
constexpr unsigned max_terms = 16;
constexpr unsigned max_degree = 4;

bool is_small(const Polynomial& polynomial) {
  return polynomial.terms.size() <= max_terms &&
         llvm::all_of(polynomial.terms, [](const auto& term) { return term.first.size() <= max_degree; });
}

void add_term(Polynomial& sum, const Polynomial::Product& product, std::uint64_t coefficient) {
  sum.terms[product] += coefficient;
  if (sum.terms[product] == 0) sum.terms.erase(product);
}

}  // namespace

Polynomial Polynomial::constant(std::uint64_t value) {
  Polynomial result;
  add_term(result, {}, value);
  return result;
}

void Polynomial::add(const Polynomial& other, std::uint64_t times) {
  for (const auto& [product, coefficient] : other.terms) add_term(*this, product, coefficient * times);
}

Polynomial Polynomial::operator-(const Polynomial& other) const {
  Polynomial result = *this;
  result.add(other, -1);
  return result;
}

Polynomial Polynomial::operator*(const Polynomial& other) const {
  Polynomial result;
  for (const auto& [left, left_coefficient] : terms) {
    for (const auto& [right, right_coefficient] : other.terms) {
      Product product = left;
      product.append(right);
      llvm::sort(product);
      add_term(result, product, left_coefficient * right_coefficient);
    }
  }
  return result;
}

std::uint64_t Polynomial::take_constant() {
  const auto term = terms.extract(Product());
  return term ? term.mapped() : 0;
}

Polynomial Algebra::of(llvm::Value* value, unsigned depth) {
  if (const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(value))
    return Polynomial::constant(constant->getZExtValue());
  if (const auto found = known_.find(value); found != known_.end()) return found->second;
  std::optional<Polynomial> result = depth < max_depth ? take_apart(value, depth + 1) : std::nullopt;
  if (!result || !is_small(*result)) {
    result.emplace().terms[{static_cast<unsigned>(factors_.size())}] = 1;
    factors_.push_back(value);
  }
  return known_[value] = *result;
}

std::optional<Polynomial> Algebra::take_apart(llvm::Value* value, unsigned depth) {
  using namespace llvm::PatternMatch;
  llvm::Value* left = nullptr;
  llvm::Value* right = nullptr;
  if (match(value, m_ZExt(m_Value(left)))) return of(left, depth);
  const bool guesses = wrapping_ == Wrapping::ignored;
  if (guesses && match(value, m_CombineOr(m_SExt(m_Value(left)), m_Trunc(m_Value(left)))) &&
      left->getType()->getIntegerBitWidth() <= 64)
    return of(left, depth);
  const unsigned bits = value->getType()->getIntegerBitWidth();
  const auto* wrapping = llvm::dyn_cast<llvm::OverflowingBinaryOperator>(value);
  if (!guesses && bits < 64 && wrapping != nullptr && !wrapping->hasNoUnsignedWrap()) return std::nullopt;

  std::uint64_t shift = 0;
  if (match(value, m_Shl(m_Value(left), m_ConstantInt(shift))) && shift < bits)
    return of(left, depth) * Polynomial::constant(std::uint64_t{1} << shift);
  const bool adds = match(value, m_AddLike(m_Value(left), m_Value(right)));
  const bool multiplies = !adds && match(value, m_Mul(m_Value(left), m_Value(right)));
  if (!adds && !multiplies && !match(value, m_Sub(m_Value(left), m_Value(right)))) return std::nullopt;
  Polynomial result = of(left, depth);
  if (multiplies) return result * of(right, depth);
  result.add(of(right, depth), adds ? 1 : -1);
  return result;
}

llvm::SmallVector<llvm::Value*> Algebra::factors(const Polynomial& polynomial) const {
  llvm::SmallVector<llvm::Value*> found;
  for (const auto& term : polynomial.terms) {
    for (const unsigned factor : term.first) found.push_back(factors_[factor]);
  }
  return found;
}

llvm::ConstantRange Algebra::range(const Polynomial& polynomial,
                                   llvm::function_ref<llvm::ConstantRange(llvm::Value*)> of_factor) const {
  llvm::ConstantRange sum(llvm::APInt(64, 0));
  for (const auto& [product, coefficient] : polynomial.terms) {
    llvm::ConstantRange term(llvm::APInt(64, coefficient));
    for (const unsigned factor : product) term = term.multiply(of_factor(factors_[factor]).zextOrTrunc(64));
    sum = sum.add(term);
  }
  return sum;
}

llvm::Value* Algebra::expand(const Polynomial& polynomial, llvm::IRBuilder<>& builder) const {
  llvm::Value* sum = nullptr;
  for (const auto& [product, coefficient] : llvm::reverse(polynomial.terms)) {
    llvm::Value* term = nullptr;
    const auto multiply = [&](llvm::Value* by) { term = term != nullptr ? builder.CreateMul(term, by) : by; };
    for (const unsigned factor : product)
      multiply(builder.CreateZExt(factors_[factor], builder.getInt64Ty()));
    if (term == nullptr || coefficient != 1) multiply(builder.getInt64(coefficient));
    sum = sum != nullptr ? builder.CreateAdd(sum, term) : term;
  }
  return sum != nullptr ? sum : builder.getInt64(0);
}

}  // namespace oxide::llvm_emit
