// Reads a config's file and those that it `extends`, and merges them.
#pragma once

#include "config/config.hpp"

namespace oxide::core {

/// Its axes have no entries yet, and its stages may be incomplete.
Config read_layers(const Node& root);

/// Replaces the setting of that name, or narrows the axis.
void put_setting(Config& config, const Node& setting);

/// Replaces the axis or setting of that name.
void put_axis(Config& config, const Node& axis);

}  // namespace oxide::core
