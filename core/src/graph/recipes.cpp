#include "graph/recipes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>
#include <utility>

#include "config/settings.hpp"
#include "graph/edges.hpp"
#include "graph/unused.hpp"

namespace oxide::core {
namespace {

constexpr std::size_t max_stages_in_all_variants = 1'000'000;

/// A recipe whose options and sources are not checked yet.
struct Draft {
  const StageType* type = nullptr;
  const StageCase* written = nullptr;
  std::size_t variant = 0;  ///< The first that has it.
  Node options;
  AxisSet axes = 0;
  Node from;
  std::vector<AxisSet> source_axes;

  AxisSet all_axes() const {
    AxisSet all = axes;
    for (const AxisSet it : source_axes) all |= it;
    return all;
  }
};

void append_fingerprint(const OptionValue& value, std::string& out) {
  std::vector<const OptionValue*> items;
  items.reserve(value.items.size());
  for (const OptionValue& item : value.items) items.push_back(&item);
  if (value.type == OXIDE_TYPE_RECORD) std::ranges::sort(items, {}, &OptionValue::key);
  out.append(std::to_string(value.type)).append(":").append(value.text).push_back('\0');
  for (const OptionValue* item : items) {
    out.append("(").append(value.is_map() ? item->key : "").push_back('\0');
    append_fingerprint(*item, out);
  }
  out += ')';
}

bool may_be_relative_path(const OptionValue& value) {
  return value.type == OXIDE_TYPE_STRING && value.text.find('/') != std::string::npos && value.text[0] != '/';
}

/// With `extends`, several files write a stage. Its first required option, such as a command, decides, or
/// else its first text that may be a relative path.
std::filesystem::path folder_of(const Recipe& recipe, const Location& stage_at) {
  const std::vector<OptionType>& declared = recipe.type->options.children;
  const auto required = std::ranges::find_if(declared, &OptionType::required);
  const OptionValue* value = required != declared.end() ? recipe.options.find(required->name) : nullptr;
  const auto path = std::ranges::find_if(recipe.options.items, may_be_relative_path);
  if (value == nullptr && path != recipe.options.items.end()) value = &*path;
  const bool in_file = value != nullptr && value->at.source && value->at.source->is_file;
  return (in_file ? value->at : stage_at).source->folder;
}

Names split_at_dots(const std::string& text) {
  Names parts;
  std::istringstream stream(text + ".");
  for (std::string part; std::getline(stream, part, '.');) parts.push_back(part);
  return parts;
}

class Resolver {
 public:
  Resolver(const Config& config, const Registry& registry)
      : config_(config),
        registry_(registry),
        sweep_{names_of(config.axes, &Axis::name), list_variants(config, usage_.names)},
        drafts_(config.stages.size()) {}

  Sweep resolve() {
    if (sweep_.variants.size() * config_.stages.size() > max_stages_in_all_variants) {
      throw UsageError(concat(sweep_.variants.size(), " variants of ", config_.stages.size(),
                              " stages are more than ", max_stages_in_all_variants, " in all"),
                       "split the config");
    }
    for (std::size_t stage = 0; stage < config_.stages.size(); ++stage) {
      indices_[config_.stages[stage].label] = stage;
      draft_stage(stage);
    }
    for (const auto& [name, type] : registry_.types()) {
      for (const OptionType& option : type.options.children) usage_.all_options.insert(option.name);
    }
    // A misspelt setting also leaves an option missing, and is the better complaint.
    if (!has_missing_stage_) reject_unused(config_, usage_);
    for_each_draft([&](std::size_t stage, std::size_t index) { add_recipe(stage, drafts_[stage][index]); });
    for_each_draft([&](std::size_t stage, std::size_t index) {
      const Draft& draft = drafts_[stage][index];
      std::vector<Link> links = read_links(sweep_, indices_, sweep_.stages[stage], *draft.type, draft.from);
      for (std::size_t i = 0; i < links.size(); ++i)
        links[i].axes = draft.source_axes[std::min(i, draft.source_axes.size() - 1)];
      sweep_.stages[stage].recipes[index].links = std::move(links);
    });
    if (!has_missing_stage_) reject_equal_entries(config_, sweep_);
    return std::move(sweep_);
  }

 private:
  template <class Step>
  void for_each_draft(Step step) {
    for (std::size_t stage = 0; stage < drafts_.size(); ++stage) {
      for (std::size_t index = 0; index < drafts_[stage].size(); ++index) {
        try {
          step(stage, index);
        } catch (const UsageError& error) {
          throw sweep_.in_variant(error, drafts_[stage][index].variant, drafts_[stage][index].all_axes());
        }
      }
    }
  }

  /// The variant's entries of those axes, with 0 for the others.
  std::vector<std::size_t> project(std::size_t variant, AxisSet axes) const {
    std::vector<std::size_t> entries = sweep_.variants[variant].entries;
    for (std::size_t axis = 0; axis < entries.size(); ++axis) {
      if ((axes & axis_bit(axis)) == 0) entries[axis] = 0;
    }
    return entries;
  }

  void draft_stage(std::size_t index) {
    const StageConfig& written = config_.stages[index];
    SweptStage& stage = sweep_.stages.emplace_back(SweptStage{.name = written.label, .at = written.at});
    std::map<std::size_t, const StageCase*> cases;
    for (const StageCase& it : written.cases) {
      for (const std::size_t number : it.variants) cases[number] = &it;
    }
    // A draft holds for every variant that has its case and agrees on the axes that it read.
    std::map<const StageCase*, std::map<AxisSet, std::map<std::vector<std::size_t>, std::size_t>>> known;
    const auto find_draft = [&](std::size_t variant, const StageCase& its_case) {
      for (const auto& [axes, drafts] : known[&its_case]) {
        if (const auto found = drafts.find(project(variant, axes)); found != drafts.end())
          return found->second;
      }
      const AxisSet axes = drafts_[index].emplace_back(make_draft(written, its_case, variant)).all_axes();
      return known[&its_case][axes][project(variant, axes)] = drafts_[index].size() - 1;
    };
    for (std::size_t variant = 0; variant < sweep_.variants.size(); ++variant) {
      const StageCase* its_case =
          cases.empty() ? written.cases.data() : cases[sweep_.variants[variant].number];
      stage.recipe_of.push_back(its_case != nullptr ? find_draft(variant, *its_case) : SweptStage::absent);
    }
  }

  Draft make_draft(const StageConfig& stage, const StageCase& written, std::size_t variant) {
    config_.copies.spend(written.with, stage.at);
    config_.copies.spend(written.from, stage.at);
    for (const Override& change : stage.overrides) config_.copies.spend(change.value, stage.at);
    Settings settings(config_, sweep_.variants[variant].entries, usage_.names);
    Draft draft{.written = &written, .variant = variant, .from = written.from};
    try {
      draft.type = &find_type(written.use, settings);
      draft.options = gather_options(stage, written.with, *draft.type, settings);
      if (draft.type->is_missing) {
        draft.options.items.clear();
        has_missing_stage_ = true;
      }
      draft.axes = settings.take_axes_read() | written.axes;
      const auto expand_source = [&](Node& source) {
        settings.expand(source);
        const std::size_t i = draft.source_axes.size();
        draft.source_axes.push_back(i < written.source_axes.size() ? written.source_axes[i]
                                                                   : settings.take_axes_read());
      };
      for (Node& source : draft.from.items) expand_source(source);
      if (draft.source_axes.empty()) expand_source(draft.from);
    } catch (const UsageError& error) {
      throw sweep_.in_variant(error, variant, draft.all_axes() | settings.take_axes_read());
    }
    return draft;
  }

  const StageType& find_type(Node use, Settings& settings) const {
    settings.expand(use);
    if (use.is_scalar()) return registry_.require_or_stand_in(use.text, use.at);
    throw UsageError(use.at, "'use' must be a name, not " + use.describe(),
                     "'oxide-pipeline stages' lists the names");
  }

  /// The command line wins over an axis STAGE.OPTION, that over `with`, and `with` over the settings.
  Node gather_options(const StageConfig& stage, Node options, const StageType& type, Settings& settings) {
    const Names declared = names_of(type.options.children, &OptionType::name);
    usage_.options.insert(declared.begin(), declared.end());
    if (std::optional<Node> entry = settings.use_entry(options, declared)) {
      options = std::move(*entry);
    } else {
      settings.expand(options);
    }
    if (!options.is_map() && !options.is_null()) {
      throw UsageError(options.at, "'with' must be a map, not " + options.describe(),
                       "write 'with: { option: value }'");
    }
    options.shape = Node::Shape::Map;
    for (const std::string& option : declared) {
      if (options.find(option) != nullptr) {
        usage_.shadowed.emplace(option, stage.label);
      } else if (const Node* setting = settings.use(option)) {
        options.items.push_back(*setting);
      }
    }
    const auto apply_overrides = [&](bool from_files) {
      for (Override change : stage.overrides) {
        if (change.value.at.source->is_file != from_files) continue;
        settings.expand(change.value);
        apply_override(change, options);
      }
    };
    apply_overrides(true);
    for (const Axis& axis : config_.axes) {
      if (config_.pack || !axis.name.starts_with(stage.label + ".")) continue;
      const Names path = split_at_dots(axis.name);
      // Where `use` changes with the variant, only some have the option.
      if (has(declared, path[1])) apply_override({path, *settings.use(axis.name)}, options);
    }
    apply_overrides(false);
    return options;
  }

  void add_recipe(std::size_t index, const Draft& draft) {
    SweptStage& stage = sweep_.stages[index];
    Recipe recipe{.type = draft.type,
                  .options = check_options(draft.type->options, draft.options, draft.type->name, stage.at),
                  .origin = draft.written->origin,
                  .axes = draft.axes};
    const OptionValue* timeout = recipe.options.find(timeout_option);
    if (timeout != nullptr && (timeout->number <= 0 || std::isnan(timeout->number))) {
      throw UsageError(timeout->at, "'timeout' must be more than 0 seconds", "leave it out for no limit");
    }
    recipe.folder = folder_of(recipe, stage.at);
    std::string fingerprint = join({recipe.type->name, recipe.folder, recipe.origin.stage, ""}, {"\0", 1});
    append_fingerprint(recipe.options, fingerprint);
    recipe.identity = identities_.emplace(std::move(fingerprint), identities_.size()).first->second;
    stage.recipes.push_back(std::move(recipe));
  }

  const Config& config_;
  const Registry& registry_;
  Usage usage_;
  bool has_missing_stage_ = false;  ///< Then nobody knows which settings it would use.
  Sweep sweep_;
  std::vector<std::vector<Draft>> drafts_;
  StageIndices indices_;
  std::map<std::string, std::size_t> identities_;
};

}  // namespace

Sweep resolve_stages(const Config& config, const Registry& registry) {
  return Resolver(config, registry).resolve();
}

}  // namespace oxide::core
