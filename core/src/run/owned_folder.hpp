// Folders that list the files we wrote in them, so that we never delete any other.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>

namespace oxide::core {

enum class Content : std::uint8_t { Outputs, Pack };

/// Records all that the folder now holds as ours.
void seal_folder(const std::filesystem::path& folder, Content content);
bool is_sealed(const std::filesystem::path& folder, Content content);

/// Whether something that we did not make has this name. An empty folder does not count.
bool is_foreign(const std::filesystem::path& folder, Content content);

/// Frees the name. Files that someone added or changed since sealing move to `keep_as`, or a numbered name
/// like it, with a warning.
void retire_folder(const std::filesystem::path& folder, Content content,
                   const std::filesystem::path& keep_as);

/// Has `fill` write a folder, seals it, and puts it in the place of `target` in one step. What was there is
/// retired to TARGET.kept. The next call clears away what an interrupted one left.
void replace_folder(const std::filesystem::path& target, Content content,
                    const std::function<void(const std::filesystem::path&)>& fill);

/// Whether `path` is `folder` or lies under it, once links are followed.
bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace oxide::core
