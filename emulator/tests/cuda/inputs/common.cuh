#pragma once

#include <stdint.h>

#define KERNEL extern "C" __global__ void

constexpr unsigned all_lanes = 0xffffffff;

__device__ inline unsigned thread_index() {
  return blockIdx.x * blockDim.x + threadIdx.x;
}
__device__ inline unsigned thread_count() {
  return gridDim.x * blockDim.x;
}

// Stores each value in its own row, at this thread's column.
template <class T, class... Values>
__device__ void store_rows(T* out, Values... values) {
  unsigned row = 0;
  ((out[row++ * thread_count() + thread_index()] = values), ...);
}
