#include "base/console.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace oxide::core {
namespace {
int results = STDOUT_FILENO;
}  // namespace

void reserve_standard_output() {
  results = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  dup2(STDERR_FILENO, STDOUT_FILENO);
}

void print(std::string_view text) {
  if (write_all(results, text) || errno == EPIPE) return;
  throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

void print_diagnostic(std::string_view text) {
  write_all(STDERR_FILENO, text);
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

}  // namespace oxide::core
