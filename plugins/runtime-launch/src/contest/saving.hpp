#pragma once

#include <filesystem>

#include "contest/entry.hpp"

namespace oxide::launch {

/// Publishes CONTESTANT/BUFFER.npy for each buffer that was written or is a result, unless those are large
/// and nothing asks for them.
void publish_buffers(Context& context, const Plan& plan, const std::vector<Entry>& entries, bool needed);

/// Copies the cubin that it gave a GPU, if any, to CONTESTANT.cubin under `folder`.
void keep_cubin(const std::filesystem::path& folder, const Entry& entry);

/// Writes each of its appended buffers to CONTESTANT/LAUNCH.KERNEL/NAME.npy under `folder`, with its
/// description in NAME.txt.
void keep_appended(const std::filesystem::path& folder, const Plan& plan, const Entry& entry);

/// If it printed anything, writes that to CONTESTANT.txt under `folder`, and shows it with its name on each
/// line.
void pass_on_printed(const std::filesystem::path& folder, const Entry& entry);

/// Writes each `save` file, from the first contestant that passed, or else the first that ran. Returns false
/// if one could not be written.
bool save_results(Context& context, const Plan& plan, const std::vector<Entry>& entries);

}  // namespace oxide::launch
