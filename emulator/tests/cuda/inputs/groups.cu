// Cooperative groups.
#include <cooperative_groups.h>

#include "common.cuh"

namespace cg = cooperative_groups;

KERNEL tiles(const int* values, int* out) {
  const auto eight = cg::tiled_partition<8>(cg::this_thread_block());
  const int value = values[thread_index()];
  int sum = value;
  for (int distance = 4; distance > 0; distance /= 2) sum += eight.shfl_xor(sum, distance);
  eight.sync();
  store_rows(out, sum, eight.shfl(value, 5), eight.ballot(value > 0), eight.meta_group_rank());
}

// One atomic for all the threads that arrive together.
KERNEL keep_positive(const int* values, int* kept, unsigned* count) {
  const int value = values[thread_index()];
  if (value <= 0) return;
  const auto group = cg::coalesced_threads();
  unsigned first = 0;
  if (group.thread_rank() == 0) first = atomicAdd(count, group.size());
  kept[group.shfl(first, 0) + group.thread_rank()] = value;
}

KERNEL grid_rounds(unsigned* values, int rounds) {
  const auto grid = cg::this_grid();
  const unsigned i = grid.thread_rank();
  for (int round = 0; round < rounds; ++round) {
    const unsigned far = values[(i + 77) % grid.size()];
    grid.sync();
    values[i] = 3 * values[i] + far;
    grid.sync();
  }
}

KERNEL __cluster_dims__(4, 1, 1) cluster_exchange(const int* values, int* out) {
  __shared__ int own[64];
  __shared__ int total;
  const auto cluster = cg::this_cluster();
  own[threadIdx.x] = values[thread_index()];
  if (threadIdx.x == 0) total = 0;
  cluster.sync();
  const int next =
      cluster.map_shared_rank(own, (cluster.block_rank() + 1) % cluster.num_blocks())[threadIdx.x];
  int* first_total = cluster.map_shared_rank(&total, 0);
  atomicAdd(first_total, next);
  cluster.sync();
  store_rows(out, next, *first_total, cluster.block_rank());
  // A block's shared memory ends with it.
  cluster.sync();
}
