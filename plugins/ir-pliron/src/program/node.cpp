#include "program/node.hpp"

#include <oxide/support/json.hpp>
#include <oxide/support/text.hpp>

namespace oxide::mir {
namespace {

[[noreturn]] void expected(std::string_view what, const json::value& found) {
  throw Malformed(concat("expected ", what, " in ", json::serialize(found).substr(0, 200)));
}

}  // namespace

bool Node::has(std::string_view key) const {
  return value_->is_object() && value_->get_object().contains(key);
}

Node Node::operator[](std::string_view key) const {
  const json::value* member = value_->is_object() ? value_->get_object().if_contains(key) : nullptr;
  if (member == nullptr) expected(concat("the key `", key, "`"), *value_);
  return Node(*member);
}

bool Node::flag(std::string_view key) const {
  if (!has(key)) return false;
  const json::value& member = *(*this)[key].value_;
  if (!member.is_bool()) expected("true or false", member);
  return member.get_bool();
}

std::string_view Node::text_or_empty(std::string_view key) const {
  return has(key) ? (*this)[key].text() : "";
}

std::vector<Node> Node::list(std::string_view key) const {
  return has(key) ? (*this)[key].items() : std::vector<Node>();
}

Node Node::at(std::uint64_t index) const {
  if (!value_->is_array() || index >= value_->get_array().size()) expected(concat("item ", index), *value_);
  return Node(value_->get_array()[index]);
}

std::vector<Node> Node::items() const {
  if (!value_->is_array()) expected("a list", *value_);
  return std::vector<Node>(value_->get_array().begin(), value_->get_array().end());
}

std::string_view Node::text() const {
  if (!value_->is_string()) expected("a string", *value_);
  return value_->get_string();
}

std::uint64_t Node::number() const {
  if (value_->is_uint64()) return value_->get_uint64();
  if (!value_->is_int64() || value_->get_int64() < 0) expected("a count", *value_);
  return static_cast<std::uint64_t>(value_->get_int64());
}

void unknown(std::string_view category, std::string_view name) {
  throw Malformed(concat("unknown ", category, " `", name, "`"));
}

}  // namespace oxide::mir
