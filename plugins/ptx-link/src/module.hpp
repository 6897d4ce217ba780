// A PTX module as a linker sees it: its top-level items, each a run of tokens.
#pragma once

#include <cstdint>
#include <oxide/ptx_text/module.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace oxide::ptx_link {

using Token = ptx_text::Word;
using Tokens = std::span<const Token>;

struct Item {
  enum class Kind : std::uint8_t { kernel, function, variable, file, section, other };
  enum class Linkage : std::uint8_t { local, external, weak, visible };

  Kind kind = Kind::other;
  Linkage linkage = Linkage::local;
  std::string_view name;
  bool is_definition = false;
  Tokens tokens;
  Tokens prototype;  ///< Of a function: from its start to the end of its parameters.

  bool is_symbol() const { return kind <= Kind::variable; }
  bool has(std::string_view text) const;
};

/// Its tokens point into itself, so it stays where it was made.
class Module {
 public:
  /// Throws oxide::Error if `text` is not PTX.
  Module(std::string label, std::string_view text);
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;

  const std::string& label() const { return label_; }
  std::string_view version() const { return version_; }
  std::string_view target() const { return target_; }
  const std::vector<Item>& items() const { return items_; }

 private:
  std::string label_;
  ptx_text::Module source_;
  std::vector<std::vector<Token>> tokens_;  ///< Of each item.
  std::string version_;
  std::string target_;
  std::vector<Item> items_;
};

/// What a caller and a callee must agree on: "(32 bits, 12 bytes aligned to 4) -> (64 bits)".
std::string signature_of(const Item& function);

/// What the `.local` variables of a function add up to.
std::uint64_t local_bytes(const Item& function);

/// 0 if `text` does not start with a decimal number.
std::uint64_t to_number(std::string_view text);

}  // namespace oxide::ptx_link
