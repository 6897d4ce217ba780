#include "run/children.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstring>

#include "run/descriptor.hpp"

namespace oxide::core {
namespace {

bool has_child(idtype_t among, pid_t process) {
  siginfo_t ignored{};
  return waitid(among, static_cast<id_t>(process), &ignored, WEXITED | WNOHANG | WNOWAIT) == 0;
}

/// Allocates nothing. Not every kernel has /proc/PID/task/TID/children.
template <class Visit>
void for_each_child(const Visit& visit) {
  if (!has_child(P_ALL, 0)) return;
  const Descriptor processes(open("/proc", O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  alignas(dirent64) std::array<char, 4096> entries{};
  for (ssize_t size = 0; (size = getdents64(processes.number(), entries.data(), entries.size())) > 0;) {
    for (const char* at = entries.data(); at < entries.data() + size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(at);
      const char* name = at + offsetof(dirent64, d_name);
      pid_t process = 0;
      std::from_chars(name, name + std::strlen(name), process);
      if (process > 0 && has_child(P_PID, process)) visit(process);
      at += entry->d_reclen;
    }
  }
}

}  // namespace

bool adopt_orphans(bool adopt) {
  int earlier = 0;
  prctl(PR_GET_CHILD_SUBREAPER, &earlier);
  prctl(PR_SET_CHILD_SUBREAPER, adopt ? 1UL : 0UL);
  return earlier != 0;
}

std::set<pid_t> list_children() {
  std::set<pid_t> children;
  for_each_child([&](pid_t child) { children.insert(child); });
  return children;
}

void kill_children(const std::function<bool(pid_t)>& is_spared) {
  for (bool killed = true; std::exchange(killed, false);) {
    for_each_child([&](pid_t child) {
      if ((is_spared && is_spared(child)) || kill(child, SIGKILL) != 0) return;
      while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
      }
      killed = true;
    });
  }
}

}  // namespace oxide::core
