// What the emulator refuses, and how it says so.
#include "device.hpp"

namespace oxide::emulator {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using enum Fault::Kind;

TEST_F(Device, AReportNamesTheThreadAndEachLine) {
  launch.grid = {3, 1, 1};
  EXPECT_EQ(fault(trap, 40, "setp.eq.u32 %p0, %t, 117; .loc 1 20 5\n@%p0 call f;",
                  ".file 1 \"a.rs\" .func f() { .loc 1 7 9\ntrap; }"),
            "the thread ran `trap`\n  in kernel `k`, block (2, 0, 0), thread (37, 0, 0)\n"
            "  at PTX line 3 in `f`, a.rs:7:9\n  called from PTX line 6, a.rs:20:5");
}

TEST_F(Device, GlobalBoundsAreExact) {
  const std::string odd = std::to_string(memory.allocate(7));
  EXPECT_EQ(value("ld.global.u8 %v, [" + odd + "+6];"), 0xCD);
  EXPECT_THAT(fault(illegal_address, 1, "ld.global.u32 %v, [" + odd + "+4];"),
              AllOf(HasSubstr("4-byte read at global"), HasSubstr("byte 4 of the 7-byte allocation")));
  EXPECT_THAT(fault(illegal_address, 32, "st.u32 [%own+4000], 1;"),
              AllOf(HasSubstr("0 bytes past the end of the 4096-byte"), HasSubstr("thread (24, 0, 0)")));
  EXPECT_THAT(fault(illegal_address, 1, "st.u8 [%out+-1], 1;"), HasSubstr("1 bytes before the 4096-byte"));
  EXPECT_THAT(fault(illegal_address, 1, "ld.u32 %v, [0];"), HasSubstr("null"));
  EXPECT_THAT(fault(illegal_address, 1, "ld.u32 %v, [g+4];", ".global .u32 g;"), HasSubstr("variable `g`"));
}

TEST_F(Device, ALoopIsCheckedAfterItsFirstAccess) {
  EXPECT_THAT(fault(illegal_address, 32, "L: ld.u32 %v, [%own]; add.u64 %own, %own, 4; bra L;"),
              HasSubstr("thread (31, 0, 0)"));
  fault(misaligned_address, 32, "L: ld.u32 %v, [%own]; add.u64 %own, %own, 2; bra L;");
}

TEST_F(Device, FreedMemoryIsNotHandedOutAgainSoon) {
  const std::uint64_t address = memory.allocate(64);
  memory.release(address);
  memory.allocate(64);
  EXPECT_THAT(fault(illegal_address, 1, "ld.u32 %v, [" + std::to_string(address) + "];"),
              HasSubstr("freed 64-byte"));
}

TEST_F(Device, EachSpaceHasBoundsAndRules) {
  const std::string constant = ".const .u32 c;";
  EXPECT_THAT(fault(illegal_address, 1, ".shared .u32 s[2]; ld.u32 %v, [s+8];"),
              HasSubstr("the block has 8 bytes"));
  fault(illegal_address, 1, ".shared .u32 s; cvta.shared.u64 %d0, s; ld.u32 %v, [%d0+-4];");
  fault(illegal_address, 1, ".shared .u32 s; cvta.shared.u64 %d0, s; ld.global.u32 %v, [%d0];");
  EXPECT_THAT(fault(illegal_address, 1, ".local .u32 l; st.local.u32 [l+4], 1;"),
              HasSubstr("stack holds 4 bytes"));
  fault(illegal_address, 1, "ld.param.u32 %v, [out+8];");
  fault(illegal_address, 1, "ld.const.u32 %v, [c+4];", constant);
  EXPECT_THAT(fault(illegal_address, 1, "cvta.const.u64 %d0, c; st.u32 [%d0], 1;", constant),
              HasSubstr("read-only"));
  EXPECT_THAT(fault(illegal_address, 1, ".local .u32 l; cvta.local.u64 %d0, l; red.add.u32 [%d0], 1;"),
              HasSubstr("atomics need global or shared"));
  fault(misaligned_address, 1, "ld.v2.u32 {%r0, %r1}, [%out+4];");
  fault(misaligned_address, 1, ".shared .u32 s[2]; st.shared.u32 [s+2], 1;");
  fault(illegal_instruction, 1, ".shared .b64 m; mbarrier.arrive.shared.b64 _, [m];");
}

TEST_F(Device, SharedMemoryEndsWithItsBlock) {
  launch.grid = {2, 1, 1};
  launch.cluster = Extent{2, 1, 1};
  EXPECT_THAT(fault(illegal_address, 1,
                    ".shared .u32 s; cvta.shared.u64 %d0, s; mapa.u64 %d0, %d0, 0; ld.u32 %v, [%d0];"),
              HasSubstr("has exited"));
}

TEST_F(Device, BadJumpsAndCallsAreCaught) {
  fault(invalid_call, 1, "P: .callprototype _ (); call %out, P;");
  EXPECT_THAT(fault(invalid_call, 1, "P: .callprototype _ (); mov.u64 %d0, f; call %d0, P;",
                    ".func f(.reg .b32 %x) {}"),
              HasSubstr("does not match"));
  fault(invalid_call, 2, "T: .branchtargets A; brx.idx %t, T; A:");
  fault(trap, 1, "brkpt;");
}

TEST_F(Device, TheStackIsBounded) {
  EXPECT_THAT(fault(stack_overflow, 64, "call f;", ".func f() { call f; }"), HasSubstr("more calls"));
  fault(stack_overflow, 1, "alloca.u64 %d0, -1;");
  fault(stack_overflow, 1, ".local .b8 huge[100000000];");
  EXPECT_EQ(value("call (%v), f;", ".func (.reg .b32 %y) f() { .local .b8 big[50000]; mov.u32 %y, 1; }"), 1);
  // A cycle of calls, even one that never runs, leaves a kernel only the stack limit.
  fault(stack_overflow, 1, "call f;", ".func f() { .local .b8 big[50000]; ret; call f; }");
}

TEST_F(Device, WaitsThatCannotEndAreReported) {
  EXPECT_THAT(fault(deadlock, 64, "shr.u32 %r0, %t, 5; bar.sync %r0;"),
              AllOf(HasSubstr("barrier 0 can never complete: 1 of its 2 warps"), HasSubstr("PTX line 4")));
  fault(deadlock, 32, "bar.sync 0, 64;");
  fault(deadlock, 32, "and.b32 %r0, %t, 1; barrier.sync %r0;");
  EXPECT_THAT(fault(deadlock, 32, "setp.lt.u32 %p0, %t, 8; @%p0 bar.warp.sync -1;\nbar.sync 0;"),
              AllOf(HasSubstr("lanes 0xffffff00"), HasSubstr("PTX line 5")));
  EXPECT_THAT(fault(deadlock, 1, "barrier.cluster.wait;"), HasSubstr("cluster barrier"));
  EXPECT_THAT(fault(illegal_instruction, 2, "bar.warp.sync 1;"),
              HasSubstr("lane 1 is not in its own member mask"));
  fault(illegal_instruction, 32, "bar.sync 16;");
}

TEST_F(Device, AnEndlessKernelCanBeStopped) {
  launch.grid = {4, 1, 1};
  launch.host_threads = 2;
  launch.timeout = std::chrono::milliseconds(20);
  EXPECT_THAT(fault(timeout, 64, "L: bra L;"), HasSubstr("kernel `k`"));
  fault(timeout, 64, "L: bar.sync 0; bra L;");
  const std::atomic<bool> interrupt = true;
  launch.timeout.reset();
  launch.interrupt = &interrupt;
  fault(interrupted, 64, "L: bra L;");
}

TEST_F(Device, RacesAreFoundOnRequest) {
  const auto exchange = [](const std::string& between) {
    return ".shared .u32 s[64]; mov.u32 %r0, s; mad.lo.u32 %r1, %t, 4, %r0; st.shared.u32 [%r1], %t;\n" +
           between + "xor.b32 %r1, %r1, 4; ld.shared.u32 %v, [%r1];";
  };
  const Words swapped = each(64, [](auto t) { return t ^ 1; });
  EXPECT_EQ(values(64, exchange("")), swapped);
  launch.check_races = true;
  EXPECT_THAT(fault(race, 64, exchange("")),
              HasSubstr("races with the write by block (0, 0, 0), thread (1, 0, 0) at PTX line 4"));
  EXPECT_EQ(values(64, exchange("bar.sync 0;")), swapped);
  EXPECT_EQ(values(64, exchange("bar.warp.sync -1;")), swapped);
  fault(race, 64, exchange("bar.warp.sync -1; xor.b32 %r1, %r1, 128;"));
  EXPECT_THAT(fault(race, 64, exchange("bar.sync 0;") + "xor.b32 %r1, %r1, 4; st.shared.u32 [%r1], 0;"),
              HasSubstr("races with the read"));
}

TEST_F(Device, AtomicsOrderOtherAccessesOnlyWithFences) {
  launch.check_races = true;
  const auto locked = [](const std::string& fence) {
    return R"(.shared .u32 s; Spin: atom.cas.b32 %r0, [%out+4092], 0, 1; setp.ne.u32 %p0, %r0, 0; @%p0 bra Spin;)" +
           fence + "st.shared.u32 [s], %t; ld.shared.u32 %v, [s];" + fence +
           "atom.exch.b32 %r0, [%out+4092], 0;";
  };
  EXPECT_EQ(values(40, locked("membar.cta;")), each(40, [](auto t) { return t; }));
  fault(race, 40, locked(""));
  EXPECT_FALSE(execute(64, ".shared .u32 s; red.shared.add.u32 [s], 1;").fault);
  fault(race, 64, ".shared .u32 s; red.shared.add.u32 [s], 1; ld.shared.u32 %v, [s];");
}

TEST_F(Device, AnUnknownInstructionStopsOnlyKernelsThatReachIt) {
  const std::string others = ".func f() { wgmma.fence.sync.aligned; } .entry bad() { call f; }";
  EXPECT_EQ(value("mov.u32 %v, 3;", others), 3);
  EXPECT_THAT(Module(ptx::parse(source("", others)), memory).kernels()[0].unsupported,
              HasSubstr("`wgmma.fence.sync.aligned` at PTX line 2"));
  EXPECT_THAT(fault(illegal_instruction, 1, "P: .callprototype _ (); mov.u64 %d0, f; call %d0, P;", others),
              HasSubstr("wgmma"));
  EXPECT_THAT(fault(illegal_instruction, 1, "ld.global.odd.u32 %v, [%out];"), HasSubstr("`.odd`"));
  EXPECT_THAT(fault(illegal_instruction, 1, "call f;", ".extern .func f();"),
              HasSubstr("does not define `f`"));
}

TEST_F(Device, IllTypedInstructionsAreRefused) {
  EXPECT_THAT(fault(illegal_instruction, 1, "shr.u64 %d0, %v, 32;"), HasSubstr("`%v` is a .b32, not a .b64"));
  for (const char* body :
       {"st.u32 [%out], %h0;", "selp.u32 %v, 1, 2, %t;", "add.u32 %v, %p0, 1;", "add.u32 %v, !%t, 1;",
        "ld.u32 %v, [%p0];", "mov.b128 %v, {%out, %out};", "mov.b128 %v, %q0;", "mul.hi.sat.s32 %v, 1, 2, 3;",
        "mul.lo.cc.u32 %v, 1, 2, 3;", "setp.nan.s32 %p0, 1, 2;"})
    fault(illegal_instruction, 1, body);
}

TEST_F(Device, InvalidModulesDoNotLoad) {
  for (const char* body :
       {"mov.u32 %r9, 0;", "mov.u32 %v, nothing;", "bra Nowhere;", "@%v ret;",
        "L: L:", ".global .b8 g[1000000000000];", ".global .b64 g[0x7FFFFFFFFFFFFFFF];",
        ".const .b8 c[65537];", ".local .align 3 .b8 l;", ".local .u32 l; ld.shared.u32 %v, [l];"})
    EXPECT_THROW(execute(1, body), ptx::Error) << body;
}

TEST_F(Device, HugeDeclarationsCostNothingUntilUsed) {
  EXPECT_EQ(value(".reg .b32 %x<2000000000>; mov.u32 %x1999999999, 4; mov.u32 %v, %x1999999999;"), 4);
  fault(out_of_host_memory, 1, ".shared .b8 s[100000000000]; st.shared.u8 [s], 0;");
}

}  // namespace
}  // namespace oxide::emulator
