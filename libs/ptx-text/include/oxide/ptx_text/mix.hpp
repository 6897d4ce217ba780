// How many instructions of each sort a listing holds. Each counts once, however often it runs.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace oxide::ptx_text {

struct Mix {
  int total = 0;
  std::map<std::string, int> opcodes;  ///< With their modifiers: `ld.global.v4.f32`, `LDG.E.128`.
  /// `global`, `shared`, `local`, `constant` (with parameters), `generic`, `float`, `integer` (with logic),
  /// `tensor`, `convert`, `move`, `warp`, `branch`, `barrier` and `other`. They add up to `total`.
  std::map<std::string, int> classes;
};

Mix ptx_mix(std::string_view listing);
Mix sass_mix(std::string_view listing);

}  // namespace oxide::ptx_text
