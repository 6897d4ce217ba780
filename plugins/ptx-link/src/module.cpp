#include "module.hpp"

#include <algorithm>
#include <charconv>
#include <oxide/plugin.hpp>
#include <oxide/support/text.hpp>

namespace oxide::ptx_link {
namespace {

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

Item::Linkage linkage_of(std::string_view word) {
  if (word == ".extern") return Item::Linkage::external;
  if (word == ".visible") return Item::Linkage::visible;
  return word == ".weak" || word == ".common" ? Item::Linkage::weak : Item::Linkage::local;
}

Item::Kind kind_of(const ptx_text::Item& source) {
  using Kind = ptx_text::Item::Kind;
  switch (source.kind) {
    case Kind::function:
    case Kind::declaration: return source.directive == ".entry" ? Item::Kind::kernel : Item::Kind::function;
    case Kind::variable: return Item::Kind::variable;
    case Kind::file: return Item::Kind::file;
    case Kind::section: return Item::Kind::section;
    default: return Item::Kind::other;
  }
}

Item item_of(const ptx_text::Item& source, Tokens tokens) {
  Item item{.kind = kind_of(source), .linkage = linkage_of(source.linkage), .tokens = tokens};
  if (!item.is_symbol()) return item;
  const auto is_own_name = [&](const Token& token) { return token.is_name && token.text == source.names[0]; };
  const auto ends_prototype = [](const Token& token) { return is_one_of(token.text, {"{", ";", ".pragma"}); };
  item.name = std::ranges::find_if(tokens, is_own_name)->text;
  item.prototype = {tokens.begin(), std::ranges::find_if(tokens, ends_prototype)};
  item.is_definition = item.kind == Item::Kind::variable ? item.linkage != Item::Linkage::external
                                                         : source.kind == ptx_text::Item::Kind::function;
  // Dynamic shared memory has no definition anywhere: every such name stands for its start.
  if (item.kind == Item::Kind::variable && !item.is_definition && item.has(".shared") &&
      item.tokens.size() > 3 && item.tokens.last(3)[0].text == "[") {
    item.linkage = Item::Linkage::local;
    item.is_definition = true;
  }
  return item;
}

struct Shape {
  std::uint64_t element_bits = 0;
  std::uint64_t count = 0;  ///< 0 unless it is an array.
  std::uint64_t align = 1;
};

// Of the variable that `tokens` start with.
Shape shape_of(Tokens tokens) {
  Shape shape;
  for (std::size_t at = 0; at + 1 < tokens.size() && !is_one_of(tokens[at].text, {",", ")", ";"}); ++at) {
    const std::string_view text = tokens[at].text;
    if (text == ".align") shape.align = to_number(tokens[at + 1].text);
    if (text == "[") shape.count = std::max<std::uint64_t>(shape.count, 1) * to_number(tokens[at + 1].text);
    if (text.size() > 2 && text[0] == '.' && is_digit(text[2]))
      shape.element_bits = to_number(text.substr(2));
  }
  return shape;
}

}  // namespace

bool Item::has(std::string_view text) const {
  return std::ranges::find(tokens, text, &Token::text) != tokens.end();
}

Module::Module(std::string label, std::string_view text) : label_(std::move(label)) {
  try {
    source_ = ptx_text::read_module(text);
  } catch (const Error& error) {
    throw Error(concat("`", label_, "` is not PTX that can be linked: ", error.what()), error.fix());
  }
  if (source_.items.empty() || source_.items[0].directive != ".version")
    throw Error(concat("`", label_, "` is not PTX: it does not start with `.version`"));
  version_ = source_.header(".version");
  target_ = source_.header(".target");
  target_ = target_.substr(0, target_.find(','));
  tokens_.reserve(source_.items.size());
  for (const ptx_text::Item& item : source_.items) {
    if (item.kind == ptx_text::Item::Kind::header || item.directive == ".loc") continue;
    items_.push_back(item_of(item, tokens_.emplace_back(ptx_text::words_of(item.text))));
  }
}

std::string signature_of(const Item& function) {
  std::vector<std::string> results;
  std::vector<std::string> parameters;
  std::vector<std::string>* list = &results;
  for (std::size_t at = 0; at < function.prototype.size(); ++at) {
    const std::string_view text = function.prototype[at].text;
    if (text.data() == function.name.data()) list = &parameters;
    if (text != ".param" && text != ".reg") continue;
    const Shape shape = shape_of(function.prototype.subspan(at));
    list->push_back(shape.count == 0
                        ? concat(shape.element_bits, " bits")
                        : concat(shape.count * shape.element_bits / 8, " bytes aligned to ", shape.align));
  }
  return concat("(", join(parameters, ", "), ") -> (", join(results, ", "), ")");
}

std::uint64_t local_bytes(const Item& function) {
  std::uint64_t bytes = 0;
  for (std::size_t at = 0; at < function.tokens.size(); ++at) {
    if (function.tokens[at].text != ".local") continue;
    const Shape shape = shape_of(function.tokens.subspan(at));
    bytes += std::max<std::uint64_t>(shape.count, 1) * shape.element_bits / 8;
  }
  return bytes;
}

std::uint64_t to_number(std::string_view text) {
  std::uint64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

}  // namespace oxide::ptx_link
