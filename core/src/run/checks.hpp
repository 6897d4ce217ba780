// Asks each stage's `check` callback about its options.
#pragma once

#include <functional>

#include "graph/graph.hpp"

namespace oxide::core {

/// Returns false if one objected. A stage whose check crashes, hangs, exits or throws gets a `fault` instead,
/// as does a vendor's whose check fails without blaming the config.
bool run_checks(Graph& graph, const Environment& environment,
                const std::function<void(const Stage&, const Message&)>& on_report);

}  // namespace oxide::core
