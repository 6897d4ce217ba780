#include "config/arithmetic.hpp"

#include <algorithm>
#include <cctype>
#include <limits>
#include <string_view>
#include <utility>

#include "base/words.hpp"
#include "config/scalars.hpp"
#include "config/yaml.hpp"

namespace oxide::core {
namespace {

bool is_word_character(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

class Evaluator {
 public:
  using LookUp = std::function<std::int64_t(const std::string&)>;
  Evaluator(std::string text, Location at, LookUp look_up)
      : text_(std::move(text)), at_(std::move(at)), look_up_(std::move(look_up)) {}

  std::int64_t run() {
    const std::int64_t value = sum(0);
    if (next_ < text_.size()) fail_syntax();
    return value;
  }

 private:
  std::int64_t sum(std::size_t depth) {
    std::int64_t value = product(depth);
    while (const char op = take("+-")) value = apply(op, value, product(depth));
    return value;
  }

  std::int64_t product(std::size_t depth) {
    std::int64_t value = operand(depth);
    while (const char op = take("*/%")) value = apply(op, value, operand(depth));
    return value;
  }

  std::int64_t operand(std::size_t depth) {
    if (depth > max_config_depth) fail("nests too deeply");
    if (take("-") != 0) return apply('-', 0, operand(depth + 1));
    if (take("(") != 0) {
      const std::int64_t value = sum(depth + 1);
      if (take(")") == 0) fail_syntax();
      return value;
    }
    std::string word;
    while (is_word_character(text_[next_]) || text_[next_] == '.') word += text_[next_++];
    if (is_reference(word)) return look_up_(word);
    const auto value = parse_integer(word);
    if (!value) fail_syntax();
    return *value;
  }

  /// Skips spaces, then consumes and returns the next character if it is one of `wanted`; else 0.
  char take(std::string_view wanted) {
    while (text_[next_] == ' ') ++next_;
    return wanted.find(text_[next_]) != std::string_view::npos ? text_[next_++] : '\0';
  }

  std::int64_t apply(char op, std::int64_t a, std::int64_t b) const {
    std::int64_t result = 0;
    bool overflow = false;
    if (op == '+') {
      overflow = __builtin_add_overflow(a, b, &result);
    } else if (op == '-') {
      overflow = __builtin_sub_overflow(a, b, &result);
    } else if (op == '*') {
      overflow = __builtin_mul_overflow(a, b, &result);
    } else if (b == 0) {
      fail("divides by zero");
    } else if (a == std::numeric_limits<std::int64_t>::min() && b == -1) {
      overflow = true;
    } else {
      result = op == '/' ? a / b : a % b;
    }
    if (overflow) fail("does not fit in 64 bits");
    return result;
  }

  [[noreturn]] void fail(const std::string& problem, const std::string& fix = {}) const {
    throw UsageError(at_, quote("${" + text_ + "}") + " " + problem, fix);
  }
  [[noreturn]] void fail_syntax() const {
    fail("is not a setting or integer arithmetic",
         "use settings, integers, + - * / % and parentheses; write '$${' for a literal '${'");
  }

  std::string text_;
  Location at_;
  LookUp look_up_;
  std::size_t next_ = 0;
};

}  // namespace

bool is_identifier(const std::string& text) {
  return !text.empty() && std::isdigit(static_cast<unsigned char>(text[0])) == 0 &&
         std::ranges::all_of(text, is_word_character);
}

bool is_reference(const std::string& text) {
  return is_identifier(replaced(text, ".", "_")) && !text.starts_with('.') && !text.ends_with('.');
}

std::int64_t evaluate(const std::string& expression, const Location& at,
                      const std::function<std::int64_t(const std::string&)>& look_up) {
  return Evaluator(expression, at, look_up).run();
}

}  // namespace oxide::core
