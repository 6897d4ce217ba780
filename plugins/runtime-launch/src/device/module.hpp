// A contestant's kernels, loaded and checked against its launches.
#pragma once

#include <oxide/measurements.hpp>
#include <vector>

#include "device/appended.hpp"
#include "device/code.hpp"
#include "device/globals.hpp"
#include "device/gpu.hpp"
#include "plan/plan.hpp"

namespace oxide::launch {

struct Program {
  std::size_t contestant = 0;
  /// For each of its launches, checked against its signature and ready to launch.
  std::vector<cuda::Handle> functions;
  Globals globals;
  AppendedBuffers appended;
  bool has_line_tables = false;  ///< Known only on the emulator, which reads them.
  bool hides_panics = false;     ///< It is Rust, built with `panic: trap`.
};

/// These throw oxide::Error.
Program load_program(const Gpu& gpu, const Code& code, const Plan& plan, std::size_t contestant);
measurements::Kernel describe_launch(const Gpu& gpu, cuda::Handle function, const Launch& launch);

}  // namespace oxide::launch
