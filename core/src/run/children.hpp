// Finds and kills what a stage started, whatever process group or session it moved to.
#pragma once

#include <sys/types.h>

#include <functional>
#include <set>

namespace oxide::core {

/// Whether orphans among our descendants become our children. Returns the earlier choice.
bool adopt_orphans(bool adopt);

std::set<pid_t> list_children();

/// Kills and reaps our children, then the orphans that they leave us. With no `is_spared` it is safe in a
/// signal handler.
void kill_children(const std::function<bool(pid_t)>& is_spared = nullptr);

}  // namespace oxide::core
