// Locks between concurrent runs. Each dies with its process.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "run/descriptor.hpp"

namespace oxide::core {

/// Locks a folder that exists. `on_wait` is called first if another process holds it.
Descriptor lock_folder(const std::filesystem::path& folder, const std::function<void()>& on_wait);

/// Locks an exclusive resource against every run that shares our temporary folder.
Descriptor lock_resource(const std::string& name, const std::function<void()>& on_wait);

}  // namespace oxide::core
