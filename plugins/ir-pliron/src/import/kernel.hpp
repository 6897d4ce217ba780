// A kernel's entry, and its description in the manifest: the two sides of the kernel ABI.
#pragma once

#include <oxide/manifest.hpp>

#include "import/builder.hpp"
#include "program/program.hpp"

namespace oxide::mir {

struct KernelParameter {
  std::string name;
  const Layout* layout;
};

std::vector<KernelParameter> kernel_parameters(const Program& program, Node kernel);

/// Makes `entry` the kernel that calls `body`.
void define_entry(FuncOp entry, FuncOp body, const std::vector<KernelParameter>& parameters);

/// Pointer, length and any further scalars, if it is a slice or marked as one; else none.
std::vector<Scalar> slice_parts(const Layout& layout);

manifest::Parameter describe(const KernelParameter& parameter);

}  // namespace oxide::mir
