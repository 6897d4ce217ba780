// The names declared inside a function.
#pragma once

#include <charconv>

#include "machine/module.hpp"

namespace oxide::emulator {

class Scopes {
 public:
  struct Found {
    const Symbol* symbol = nullptr;  ///< Valid until the next declaration.
    std::uint32_t index = 0;         ///< 3 for `%r3` of `%r<9>`.
  };

  void open() { scopes_.emplace_back(); }

  void close() {
    for (Shadows* shadows : scopes_.back()) shadows->pop_back();
    scopes_.pop_back();
  }

  /// False if this scope already has the name.
  bool declare(const std::string& name, const Symbol& symbol) {
    const bool is_series = symbol.variable != nullptr && symbol.variable->series;
    Shadows& shadows = (is_series ? series_ : names_)[name];
    if (!shadows.empty() && shadows.back().depth == scopes_.size()) return false;
    shadows.push_back({symbol, scopes_.size()});
    scopes_.back().push_back(&shadows);
    return true;
  }

  Found find(const std::string& name) const {
    Found found;
    std::size_t depth = 0;
    if (const auto plain = names_.find(name); plain != names_.end() && !plain->second.empty()) {
      found.symbol = &plain->second.back().symbol;
      depth = plain->second.back().depth;
    }
    // The name of a series may itself end in digits.
    const char* end = name.data() + name.size();
    for (std::size_t digits = 1; digits < std::min<std::size_t>(name.size(), 11); ++digits) {
      std::uint32_t index = 0;
      const auto parsed = std::from_chars(end - digits, end, index);
      if (parsed.ec != std::errc() || parsed.ptr != end) break;
      const auto series = series_.find(name.substr(0, name.size() - digits));
      if (series == series_.end() || (digits > 1 && *(end - digits) == '0')) continue;
      for (auto it = series->second.rbegin(); it != series->second.rend() && it->depth > depth; ++it) {
        if (index >= *it->symbol.variable->series) continue;
        found = {&it->symbol, index};
        depth = it->depth;
      }
    }
    return found;
  }

 private:
  struct Declaration {
    Symbol symbol;
    std::size_t depth;
  };
  using Shadows = std::vector<Declaration>;  ///< Innermost last.

  std::unordered_map<std::string, Shadows> names_;
  std::unordered_map<std::string, Shadows> series_;
  std::vector<std::vector<Shadows*>> scopes_;
};

}  // namespace oxide::emulator
