#pragma once

#include <filesystem>
#include <oxide/report.hpp>

namespace oxide::compare {

/// Writes the report's texts as FOLDER/ROW/CONTESTANT/KERNEL.{rs,ptx,sass,ptx.diff,sass.diff}.
void write_listings(const std::filesystem::path& folder, const report::Report& report);

}  // namespace oxide::compare
