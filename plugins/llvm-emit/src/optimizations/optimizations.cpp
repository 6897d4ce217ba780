#include "optimizations/optimizations.hpp"

#include "optimizations/address_spaces.hpp"
#include "optimizations/gather_checks.hpp"
#include "optimizations/index_facts.hpp"
#include "optimizations/local_copies.hpp"
#include "optimizations/loop_checks.hpp"
#include "optimizations/loop_shapes.hpp"
#include "optimizations/masked_sums.hpp"
#include "optimizations/merge_checks.hpp"
#include "optimizations/narrow_indices.hpp"
#include "optimizations/prefetch_streams.hpp"
#include "optimizations/prefetch_turns.hpp"
#include "optimizations/read_only_parameters.hpp"
#include "optimizations/unrolling.hpp"
#include "optimizations/wide_accesses.hpp"
#include "optimizations/wide_multiplies.hpp"

namespace oxide::llvm_emit {

const std::vector<Optimization>& optimizations() {
  static const std::vector<Optimization> all{
      {"loop_shapes", "Make plain counted loops of those that come from iterators.", schedule_loop_shapes,
       true},
      {"read_only_parameters", "Take a `&T` that a kernel only reads to be unaliased and unchanging.",
       schedule_read_only_parameters},
      {"index_facts", "Use what launch bounds and passed checks say of a thread's index.",
       schedule_index_facts},
      {"gather_checks", "Test the indices that a loop loads once it has ended.", schedule_gather_checks},
      {"loop_checks", "Test a loop's indices once, ahead of it.", schedule_loop_checks},
      {"merge_checks", "Give a straight run of checks one branch, and drop implied ones.",
       schedule_merge_checks},
      {"narrow_indices", "Compute indices in 32 bits, and addresses from their neighbours.",
       schedule_narrow_indices},
      {"wide_accesses", "Join a thread's accesses to neighbouring elements.", schedule_wide_accesses},
      {"register_arrays", "Unroll the loops that keep a local array out of registers.",
       schedule_register_arrays},
      {"batched_turns", "Unroll small loops that read memory.", schedule_batched_turns},
      {"prefetch_turns", "Fetch a later turn's data early in loops whose threads meet.",
       schedule_prefetch_turns},
      {"local_copies", "Read tables and by-value parameters where they are, not from a copy.",
       schedule_local_copies},
      {"address_spaces", "Find the memory that a pointer leads to, through enums, parameters and calls.",
       schedule_address_spaces},
      {"masked_sums", "Multiply by 0 or 1 where a loop adds under many fixed conditions.",
       schedule_masked_sums},
      {.name = "prefetch_streams",
       .help = "Fetch into the L2 cache what later blocks will read. Off by default below sm_89.",
       .schedule = schedule_prefetch_streams,
       .least_arch = 89},
      {"wide_multiplies", "Use `mul.wide` for every 64-bit product of 32-bit values.",
       schedule_wide_multiplies},
  };
  return all;
}

}  // namespace oxide::llvm_emit
