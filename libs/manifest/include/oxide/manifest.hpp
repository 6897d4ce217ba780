// The kernel manifest: what a launcher must know about compiled code. docs/manifest.md has the JSON form.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace oxide::manifest {

enum class Kind : std::uint8_t {
  opaque,  ///< Only its size and alignment are known, as of a union.
  boolean,
  character,
  signed_integer,
  unsigned_integer,
  floating,
  pointer,  ///< A thin pointer or reference to `element`.
  slice,    ///< A buffer of `element`: pointer, then 64-bit length, then `fields`.
  array,
  structure,  ///< Also tuples, whose fields are named "0", "1", ..
  enumeration,
};

struct Field;
struct Variant;

struct Type {
  std::string name;
  Kind kind = Kind::opaque;
  std::uint64_t size = 0;
  std::uint64_t align = 1;
  bool writable = false;      ///< Pointers and slices: `&mut`, `*mut` or DisjointSlice.
  std::uint64_t count = 0;    ///< Arrays.
  std::vector<Type> element;  ///< One for pointers, slices and arrays; else none.
  std::vector<Field> fields;
  std::vector<Variant> variants;
};

struct Field {
  std::string name;
  std::uint64_t offset = 0;
  Type type;
};

struct Variant {
  std::string name;
  std::uint64_t tag_offset = 0;
  std::vector<std::uint8_t> tag;  ///< The bytes that select it; none if its fields alone do.
  std::vector<Field> fields;
};

/// One parameter of the PTX entry: `size` bytes from `offset` of the Rust value.
struct Slot {
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::uint64_t align = 1;
};

struct Parameter {
  std::string name;
  Type type;
  std::vector<Slot> slots;  ///< None if it is zero-sized, two or more for a slice, else one.
};

using Dim3 = std::array<std::uint32_t, 3>;

/// What `#[launch_contract]` promises the kernel.
struct Contract {
  std::uint32_t domain = 1;  ///< The launch extends along this many axes at most.
  std::optional<Dim3> block;
  bool u32_coordinates = false;  ///< No axis has more than 2^32 threads.
  std::uint32_t min_shared_bytes = 0;
  std::uint32_t max_shared_bytes = 0;
  std::uint32_t min_compute_capability = 0;  ///< 90 for 9.0.
  std::vector<std::string> requirements;     ///< Such as "out.len() >= rows * columns".
};

/// What a kernel's attributes ask of its launch. A number that is 0 asks nothing.
struct LaunchRules {
  std::uint32_t max_threads = 0;
  std::uint32_t min_blocks = 0;
  std::optional<Dim3> cluster;
  bool cooperative = false;
  std::optional<Contract> contract;
};

/// Memory that a pass added to a kernel. The launcher zeroes it, passes its address, and hands it back.
struct AppendedBuffer {
  std::string name;
  Type element;
  std::uint64_t count = 0;
  std::string description;  ///< The pass's own text, for whatever reads the content.

  std::uint64_t bytes() const { return count * element.size; }
};

struct Kernel {
  std::string name;
  std::vector<Parameter> parameters;
  bool dynamic_stack = false;  ///< It may recurse or call through pointers, so ptxas cannot size its stack.
  /// With `dynamic_stack`: what its local variables can add up to, without recursion.
  std::uint64_t frame_bytes = 0;
  LaunchRules launch;
  std::vector<AppendedBuffer> appended_buffers;  ///< Each is one pointer, after the slots of `parameters`.
};

/// A `#[device]` function that is not exported.
struct Withheld {
  std::string name;
  std::string reason;
};

/// A static that the host may read and write.
struct Global {
  std::string name;    ///< Its path in Rust.
  std::string symbol;  ///< Its name in PTX.
  Type type;
};

struct Manifest {
  std::string arch;
  std::vector<Kernel> kernels;
  /// The PTX was not optimized, and ptxas must not optimize it either: ptxas 13.0 miscompiles some such code.
  bool unoptimized = false;
  bool reports_panics = false;         ///< It was built with `panic: report`, so a bare trap is no panic.
  std::vector<std::string> externals;  ///< Functions that the PTX calls, and another module must define.
  std::vector<Withheld> withheld;
  std::vector<Global> globals;
};

/// Throws oxide::Error naming the file. Every field and slot of a manifest that was read lies within its
/// type.
Manifest read(const std::filesystem::path& path);
void write(const std::filesystem::path& path, const Manifest& manifest);

/// Throws std::invalid_argument if a launcher could not allocate them, or name files after them.
void check(const std::vector<AppendedBuffer>& buffers);

/// Makes `all` describe a program that has the module of `more` linked in too. Leaves `arch` as it is.
void merge(Manifest& all, const Manifest& more);

/// Throws oxide::Error, naming the externals, if there are any.
void require_linked(const Manifest& manifest);

}  // namespace oxide::manifest
