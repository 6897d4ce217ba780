#pragma once

#include <cstdio>
#include <string>

namespace oxide::launch {

/// Holds back one of the standard streams. The driver writes a failed assertion to `stderr`, and nowhere
/// else. What is not taken is passed on at the end.
class HeldOutput {
 public:
  explicit HeldOutput(std::FILE* stream);
  HeldOutput(const HeldOutput&) = delete;
  HeldOutput& operator=(const HeldOutput&) = delete;
  ~HeldOutput();

  /// Ends the hold.
  std::string take();

 private:
  std::FILE* stream_;
  int held_;
  int original_;
};

/// For good. It is for a child process that repeats a run whose output has been shown.
void discard_standard_output();

}  // namespace oxide::launch
