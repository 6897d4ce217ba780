#include "oxide/winners/recipe.hpp"

#include <algorithm>
#include <oxide/arch.hpp>
#include <oxide/support/text.hpp>
#include <set>

namespace oxide::winners {
namespace {

struct Known {
  std::string_view name;
  Role role;
  std::string_view default_value;  ///< As JSON.
};

constexpr Known known[] = {{"fma_contraction", Role::meaning, "true"},
                           {"ftz", Role::meaning, "false"},
                           {"fast_div", Role::meaning, "false"},
                           {"fast_sqrt", Role::meaning, "false"},
                           {"override_libm", Role::meaning, "true"},
                           {"release", Role::meaning, "true"},
                           {"nvvm_opts", Role::meaning},
                           {"panic", Role::meaning},
                           {"optix", Role::meaning, "false"},
                           {"build_args", Role::meaning, "[]"},
                           {"use_constant_memory_space", Role::tuning, "false"},
                           {"gpu_optimizations", Role::tuning, "true"},
                           {"source", Role::build},
                           {"test_root", Role::build},
                           {"kernels_of", Role::build},
                           {"target", Role::build},
                           {"arch", Role::build},
                           {"debug", Role::build},
                           {"generate_line_info", Role::build},
                           {"llvm_used", Role::build},
                           {"timeout", Role::build},
                           {"dep_info", Role::output},
                           {"emit_llvm_ir", Role::output},
                           {"emit_llvm_bitcode", Role::output},
                           {"final_module_path", Role::output},
                           {"copy_to", Role::output}};

Known find_known(std::string_view option) {
  const Known* found = std::ranges::find(known, option, &Known::name);
  return found != std::end(known) ? *found : Known{option, Role::tuning};
}

bool is_default(const json::object& options, std::string_view name, const json::value& value) {
  const auto is_set_to = [&](std::string_view other, bool flag) {
    return options.contains(other) && options.at(other) == flag;
  };
  const bool release = !is_set_to("release", false);
  if (name == "nvvm_opts") return value == release;
  if (name == "panic") return value == (release || is_set_to("optix", true) ? "trap" : "report");
  return json::serialize(value) == find_known(name).default_value;
}

// Both backends have the same options for meaning, so there the stage's name does not count.
std::set<std::string> settings_of(const Recipe& recipe, std::string_view option) {
  std::set<std::string> settings;
  for (const auto& [stage, options] : recipe.options) {
    if (const json::value* value = options.as_object().if_contains(option))
      settings.insert(concat(stage == recipe.backend ? "" : std::string(stage), "=", *value));
  }
  return settings;
}

}  // namespace

Role role_of(std::string_view option) {
  return find_known(option).role;
}

std::vector<std::string> meaning_options() {
  std::vector<std::string> names;
  for (const Known& option : known) {
    if (option.role == Role::meaning) names.emplace_back(option.name);
  }
  return names;
}

Recipe recipe_of(std::span<const history::Stage* const> chain) {
  Recipe recipe{.backend = chain.back()->use};
  for (const history::Stage* stage : chain) {
    json::object options;
    for (const auto& [name, value] : stage->options) {
      const Role role = role_of(name);
      if ((role == Role::tuning || role == Role::meaning) && !is_default(stage->options, name, value))
        options[name] = value;
    }
    if (!options.empty()) recipe.options[stage->use] = std::move(options);
  }
  return recipe;
}

std::string arch_of(std::span<const history::Stage* const> chain) {
  Arch arch;
  for (const history::Stage* stage : chain) {
    const json::value* name = stage->options.if_contains("arch");
    if (name != nullptr && name->is_string()) arch = Arch::parse(name->get_string()).value_or(arch);
  }
  return (arch.dropped() ? Arch{} : arch).sm();
}

std::vector<std::string> meaning_differences(const Recipe& a, const Recipe& b) {
  std::vector<std::string> names = meaning_options();
  std::erase_if(names, [&](const std::string& name) { return settings_of(a, name) == settings_of(b, name); });
  return names;
}

bool is_foreign(std::string_view use) {
  // A recipe names one backend, so it cannot say that llvm-prepare or ptx-finish stood beside it.
  return use == "file" || use == "exec" || use == "ptx-link" || use == "ptx-pick" || use == "llvm-prepare" ||
         use == "ptx-finish";
}

std::string describe(const Recipe& recipe) {
  std::vector<std::string> parts{recipe.backend};
  for (const auto& stage : recipe.options) {
    for (const auto& [name, value] : stage.value().as_object()) {
      std::string part = concat(name, "=", value);
      if (std::ranges::find(parts, part) == parts.end()) parts.push_back(std::move(part));
    }
  }
  return join(parts, ", ");
}

}  // namespace oxide::winners
