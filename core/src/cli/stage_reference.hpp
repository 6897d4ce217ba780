// The stages' declarations as a page of Markdown.
#pragma once

#include <string>

#include "plugins/registry.hpp"

namespace oxide::core {

/// The section of one stage, or with no name the page of all.
std::string stage_reference(const Registry& registry, const std::string& name);

/// What the stage takes: "ptx or cubin; several sources".
std::string describe_input(const StageType& type);

/// What the output holds: "ptx".
std::string describe_kind(const OutputType& output);

}  // namespace oxide::core
