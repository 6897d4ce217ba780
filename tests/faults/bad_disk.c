/* For LD_PRELOAD. Counts the calls that change files, over a whole tree of processes, and spoils one.
 * BAD_DISK names a file that holds a `struct plan`, which the test writes before the run and reads after it.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#pragma GCC visibility push(default)

enum {
  KILL = 1,      /* kill -9 for the first process, at that call */
  FULL = 2,      /* no room from that call on */
  FULL_ONCE = 3, /* no room for that call alone */
};

struct plan {
  int mode;
  int spoilt_call;
  _Atomic int calls;
  int first_process;
};

static struct plan* plan;

__attribute__((constructor)) static void read_plan(void) {
  const char* path = getenv("BAD_DISK");
  const int file = path != NULL ? (int)syscall(SYS_openat, AT_FDCWD, path, O_RDWR) : -1;
  if (file < 0) abort();
  plan = mmap(NULL, sizeof *plan, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  if (plan->first_process == 0) plan->first_process = getpid();
}

/* Whether this call fails. */
static bool spoils(bool needs_room) {
  if (plan == NULL || (plan->mode != KILL && !needs_room)) return false;
  const int call = ++plan->calls;
  if (call < plan->spoilt_call || (call > plan->spoilt_call && plan->mode == FULL_ONCE)) return false;
  if (plan->mode == KILL) {
    if (call == plan->spoilt_call) kill(plan->first_process, SIGKILL);
    for (;;) pause(); /* The rest must die of that. */
  }
  errno = ENOSPC;
  return true;
}

/* Each write to a file is cut in two, so that there is a moment between the halves. */
static _Thread_local bool is_second_half;

static bool spoils_write(int file, size_t* count) {
  struct stat status;
  if (*count == 0 || fstat(file, &status) != 0 || !S_ISREG(status.st_mode)) return false;
  const bool was_second_half = is_second_half;
  is_second_half = !was_second_half && *count > 1;
  if (!is_second_half) return spoils(true);
  *count /= 2;
  return false;
}

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))
#define CHANGES(name, needs_room, parameters, ...)            \
  int name parameters {                                       \
    return spoils(needs_room) ? -1 : REAL(name)(__VA_ARGS__); \
  }
#define OPENS(name)                                                                  \
  int name(const char* path, int flags, ...) {                                       \
    va_list rest;                                                                    \
    va_start(rest, flags);                                                           \
    const bool creates = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE; \
    const mode_t mode = creates ? va_arg(rest, mode_t) : 0;                          \
    va_end(rest);                                                                    \
    return creates && spoils(true) ? -1 : REAL(name)(path, flags, mode);             \
  }

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
OPENS(open)
OPENS(open64)
CHANGES(mkdir, true, (const char* path, mode_t mode), path, mode)
CHANGES(rename, true, (const char* from, const char* to), from, to)
CHANGES(renameat2, true, (int a, const char* from, int b, const char* to, unsigned flags), a, from, b, to,
        flags)
CHANGES(link, true, (const char* from, const char* to), from, to)
CHANGES(linkat, true, (int a, const char* from, int b, const char* to, int flags), a, from, b, to, flags)
CHANGES(remove, false, (const char* path), path)
CHANGES(rmdir, false, (const char* path), path)
CHANGES(unlink, false, (const char* path), path)
CHANGES(unlinkat, false, (int folder, const char* path, int flags), folder, path, flags)

ssize_t write(int file, const void* bytes, size_t count) {
  return spoils_write(file, &count) ? -1 : REAL(write)(file, bytes, count);
}

ssize_t pwrite(int file, const void* bytes, size_t count, off_t offset) {
  return spoils(true) ? -1 : REAL(pwrite)(file, bytes, count, offset);
}

ssize_t sendfile(int to, int from, off_t* offset, size_t count) {
  return spoils(true) ? -1 : REAL(sendfile)(to, from, offset, count);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
