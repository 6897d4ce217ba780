// What a kernel asks of the driver.
#undef NDEBUG
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include "common.cuh"

KERNEL print() {
  const int i = thread_index();
  printf("%d %5.2f %s %c %#x %lld %e %%\n", i - 2, i / 4.0f, i % 2 ? "odd" : "even", 'a' + i, 255 + i,
         -(1LL << 40) * i, 1e100 * i);
}

KERNEL allocate(int** lists) {
  const int length = thread_index() + 1;
  int* list = static_cast<int*>(malloc(length * sizeof(int)));
  for (int i = 0; i < length; ++i) list[i] = i * length;
  lists[thread_index()] = list;
}

KERNEL sum_and_free(int** lists, int* sums) {
  const int owner = thread_count() - 1 - thread_index();
  for (int i = 0; i <= owner; ++i) sums[owner] += lists[owner][i];
  free(lists[owner]);
}

KERNEL require_below(unsigned limit) {
  assert(thread_index() < limit);
}
