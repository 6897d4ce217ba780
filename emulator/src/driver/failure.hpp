// How a call fails: by an exception that the entry point turns into its result.
#pragma once

#include <new>
#include <string>

#include "driver/types.hpp"

namespace oxide::emulator::driver {

struct Failure {
  Result result;
  std::string explanation;  ///< Reported unless it is empty.
};

inline void require(bool condition, Result otherwise = Result::invalid_value) {
  if (!condition) throw Failure{otherwise};
}

/// What a pointer from the caller points to.
template <class T>
T& given(T* pointer) {
  require(pointer != nullptr);
  return *pointer;
}

/// Tells the host's reporter, or else stderr. Call it with no lock held.
void report(const std::string& text);

template <class Body>
Result guarded(const Body& body) {
  try {
    body();
    return Result::success;
  } catch (const Failure& failure) {
    if (!failure.explanation.empty()) report(failure.explanation);
    return failure.result;
  } catch (const std::bad_alloc&) {
    return Result::out_of_memory;
  } catch (const std::exception& error) {
    report(std::string("internal error: ") + error.what());
    return Result::unknown;
  }
}

}  // namespace oxide::emulator::driver
