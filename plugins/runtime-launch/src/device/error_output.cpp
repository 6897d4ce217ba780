#include "device/error_output.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <utility>

namespace oxide::launch {

// If either call fails, nothing is held, and the user still sees the driver's own words.
HeldErrorOutput::HeldErrorOutput()
    : held_(memfd_create("stderr", MFD_CLOEXEC)), original_(held_ < 0 ? -1 : dup(STDERR_FILENO)) {
  if (original_ >= 0) dup2(held_, STDERR_FILENO);
}

HeldErrorOutput::~HeldErrorOutput() {
  std::fputs(take().c_str(), stderr);
  if (held_ >= 0) close(held_);
}

std::string HeldErrorOutput::take() {
  if (original_ < 0) return {};
  std::fflush(stderr);
  dup2(original_, STDERR_FILENO);
  close(std::exchange(original_, -1));
  std::string text;
  std::array<char, 4096> piece{};
  for (ssize_t size = 0; (size = pread(held_, piece.data(), piece.size(), std::ssize(text))) > 0;) {
    text.append(piece.data(), size);
  }
  return text;
}

}  // namespace oxide::launch
