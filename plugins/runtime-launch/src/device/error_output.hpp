#pragma once

#include <string>

namespace oxide::launch {

/// Holds back this process's standard error, where the driver prints a failed assertion and nowhere else.
/// What is not taken is passed on at the end.
class HeldErrorOutput {
 public:
  HeldErrorOutput();
  HeldErrorOutput(const HeldErrorOutput&) = delete;
  HeldErrorOutput& operator=(const HeldErrorOutput&) = delete;
  ~HeldErrorOutput();

  /// Ends the hold.
  std::string take();

 private:
  int held_;
  int original_;
};

}  // namespace oxide::launch
