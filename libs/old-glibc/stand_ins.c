// The only two functions newer than glibc 2.34 that GCC's static C++ runtime calls. With these private
// copies, a pack runs on the glibc of RHEL 9 and Ubuntu 22.04.
#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier)
#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/random.h>

#if __GLIBC_PREREQ(2, 35)
struct search {
  uintptr_t address;
  struct dl_find_object* result;
};

static int visit(struct dl_phdr_info* object, size_t size, void* data) {
  (void)size;
  const struct search* search = data;
  uintptr_t frames = 0;
  int holds_address = 0;
  for (int i = 0; i < object->dlpi_phnum; ++i) {
    const ElfW(Phdr)* segment = &object->dlpi_phdr[i];
    const uintptr_t start = object->dlpi_addr + segment->p_vaddr;
    if (segment->p_type == PT_GNU_EH_FRAME) frames = start;
    if (segment->p_type == PT_LOAD && search->address - start < segment->p_memsz) holds_address = 1;
  }
  // The unwinder reads no other field.
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives the address as a number.
  if (holds_address) *search->result = (struct dl_find_object){.dlfo_eh_frame = (void*)frames};
  return holds_address;
}

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-*): glibc declares it.
__attribute__((visibility("hidden"))) int _dl_find_object(void* address, struct dl_find_object* result) {
  struct search search = {(uintptr_t)address, result};
  return dl_iterate_phdr(visit, &search) != 0 ? 0 : -1;
}
#endif

#if __GLIBC_PREREQ(2, 36)
__attribute__((visibility("hidden"))) uint32_t arc4random(void) {
  uint32_t value = 0;
  while (getrandom(&value, sizeof value, 0) != (ssize_t)sizeof value) {
    if (errno != EINTR) abort();
  }
  return value;
}
#endif
