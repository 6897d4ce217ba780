// What can be learnt about a program or library. Slow answers are remembered in the cache folder.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace oxide {

/// What `answer` returned when it was last asked `question` about these very files.
std::string remembered(const std::filesystem::path& cache_dir, const std::string& question,
                       const std::vector<std::filesystem::path>& files,
                       const std::function<std::string()>& answer);

/// The line of `--version` that has the number. `files` are the program, then its libraries. Empty unless it
/// is a well-known compiler's, since another program may take that argument for anything.
std::string program_version(const std::filesystem::path& cache_dir,
                            const std::vector<std::filesystem::path>& files);

/// The toolkit release that is written in one of NVIDIA's libraries, or "".
std::string cuda_library_version(const std::filesystem::path& cache_dir, const std::filesystem::path& path);

}  // namespace oxide
