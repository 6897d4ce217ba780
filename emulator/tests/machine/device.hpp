// Runs a few lines of PTX as a kernel.
#pragma once

#include <gmock/gmock.h>

#include <cstring>

#include "machine/machine.hpp"

namespace oxide::emulator {

using Words = std::vector<std::uint32_t>;

/// A body starts with `%t` as its thread's index in the grid and `%out` as a zeroed buffer of 1024 words.
/// At its end, each thread stores `%v`, which starts as 0, in word `%t`.
class Device : public testing::Test {
 protected:
  static constexpr std::size_t buffer_words = 1024;

  Device() {
    launch.timeout = std::chrono::seconds(60);
    launch.print = [this](std::string_view text) { printed += text; };
  }

  /// `declarations` start on line 2. If they are one line, `body` starts on line 4.
  static std::string source(const std::string& body, const std::string& declarations = "") {
    return ".version 8.8 .target sm_90 .address_size 64\n" + declarations +
           "\n.entry k(.param .u64 out) { .reg .b32 %t, %v, %r<9>; .reg .b64 %out, %own, %d<9>; .reg .b16 "
           "%h<4>; "
           ".reg .pred %p<4>; .reg .b128 %q<3>; ld.param.u64 %out, [out]; mov.u32 %r0, %ctaid.x; "
           "mov.u32 %r1, %ntid.x; mov.u32 %t, %tid.x; mad.lo.u32 %t, %r0, %r1, %t; "
           "mad.wide.u32 %own, %t, 4, %out; mov.u32 %v, 0;\n" +
           body + "\nst.global.u32 [%own], %v; }";
  }

  Outcome execute(unsigned threads, const std::string& body, const std::string& declarations = "") {
    const Module module(ptx::parse(source(body, declarations)), memory);
    std::memset(buffer(), 0, buffer_words * 4);
    launch.block = {threads, 1, 1};
    launch.parameters = std::as_bytes(std::span(&out, 1));
    return run(module.kernels().back(), launch, memory);
  }

  /// Each thread's `%v`.
  Words values(unsigned threads, const std::string& body, const std::string& declarations = "") {
    const Outcome outcome = execute(threads, body, declarations);
    if (outcome.fault) ADD_FAILURE() << outcome.fault->message;
    return {buffer(), buffer() + threads * launch.grid[0]};
  }

  std::uint32_t value(const std::string& body, const std::string& declarations = "") {
    return values(1, body, declarations)[0];
  }

  /// The message of the fault, which must be of `kind`.
  std::string fault(Fault::Kind kind, unsigned threads, const std::string& body,
                    const std::string& declarations = "") {
    const Outcome outcome = execute(threads, body, declarations);
    if (!outcome.fault) {
      ADD_FAILURE() << "no fault in: " << body;
      return "";
    }
    EXPECT_EQ(outcome.fault->kind, kind) << outcome.fault->message;
    return outcome.fault->message;
  }

  static Words each(unsigned threads, const std::function<std::uint32_t(std::uint32_t)>& expected) {
    Words words;
    for (std::uint32_t thread = 0; thread < threads; ++thread) words.push_back(expected(thread));
    return words;
  }

  std::uint32_t* buffer() const { return reinterpret_cast<std::uint32_t*>(out); }

  Memory memory;
  Launch launch;
  std::uint64_t out = memory.allocate(buffer_words * 4);
  std::string printed;
};

}  // namespace oxide::emulator
