// Control flow, scheduling, barriers, collectives and special registers.
#include "device.hpp"

namespace oxide::emulator {
namespace {

constexpr std::uint32_t everyone = 0xFFFFFFFF;
const std::string is_odd = "and.b32 %r0, %t, 1; setp.eq.u32 %p0, %r0, 1;";

TEST_F(Device, LanesMeetAtAJoinThatStandsBeforeItsBranch) {
  EXPECT_EQ(values(32, is_odd + "@%p0 bra Late; Join: activemask.b32 %v; bra End; Late: bra Join; End:"),
            Words(32, everyone));
}

TEST_F(Device, LanesMeetAfterALoopAndAtEachIteration) {
  EXPECT_EQ(values(32, R"(bra Loop; After: activemask.b32 %v; bra End;
    Loop: setp.ge.u32 %p0, %r2, %t; @%p0 bra After; add.u32 %r2, %r2, 1; bra Loop; End:)"),
            Words(32, everyone));
  EXPECT_EQ(values(32, is_odd + R"(mov.u32 %v, -1;
    Loop: activemask.b32 %r3; and.b32 %v, %v, %r3; add.u32 %r2, %r2, 1; setp.eq.u32 %p1, %r2, 30000; @%p1 bra End;
    @%p0 bra Loop; add.u32 %r4, %r4, 1; bra Loop; End:)"),
            Words(32, everyone));
}

TEST_F(Device, IndexedBranchesPartTheWarp) {
  EXPECT_EQ(
      values(3, "T: .branchtargets C, A, B; brx.idx %t, T; A: add.u32 %v, %v, 1; B: add.u32 %v, %v, 2; C:"),
      (Words{0, 3, 2}));
}

TEST_F(Device, RecursionKeepsEachCallsRegistersAndLocals) {
  const std::string fibonacci = R"(.func (.param .b32 r) fib(.param .b32 n) {
    .reg .b32 %n, %a; .reg .pred %p; .local .u32 saved;
    ld.param.u32 %n, [n]; st.param.u32 [r], %n; setp.lt.u32 %p, %n, 2; @%p ret;
    { .param .b32 x; .param .b32 y; sub.u32 %a, %n, 1; st.param.u32 [x], %a; call (y), fib, (x); ld.param.u32 %a, [y]; }
    st.local.u32 [saved], %a; sub.u32 %a, %n, 2; call (%a), fib, (%a);
    ld.local.u32 %n, [saved]; add.u32 %a, %a, %n; st.param.u32 [r], %a; })";
  EXPECT_EQ(values(10, "call (%v), fib, (%t);", fibonacci), (Words{0, 1, 1, 2, 3, 5, 8, 13, 21, 34}));
}

TEST_F(Device, IndirectCallsPartAndRejoin) {
  EXPECT_EQ(
      values(4, R"(and.b32 %r0, %t, 1; mov.u64 %d0, table; mad.wide.u32 %d0, %r0, 8, %d0; ld.u64 %d0, [%d0];
    P: .callprototype (.reg .b32 _) _ (.reg .b32 _); call (%v), %d0, (%t), P; activemask.b32 %r0; add.u32 %v, %v, %r0;)",
             R"(.func (.reg .b32 %y) a(.reg .b32 %x) { add.u32 %y, %x, 100; }
    .func (.reg .b32 %y) b(.reg .b32 %x) { add.u32 %y, %x, 200; } .global .u64 table[] = {a, b};)"),
      (Words{115, 216, 117, 218}));
}

TEST_F(Device, AParametersAddressIsLocal) {
  EXPECT_EQ(value("{ .param .align 4 .b8 s[12]; st.param.u32 [s+8], 7; call (%v), f, (s); }",
                  R"(.func (.reg .b32 %y) f(.param .align 4 .b8 s[12]) { .reg .b64 %a; .reg .b32 %x;
    mov.u64 %a, s; ld.local.u32 %x, [%a+8]; ld.param.u32 %y, [%a+8]; add.u32 %y, %y, %x; })"),
            14);
}

TEST_F(Device, ExitEndsTheThreadFromAnyDepth) {
  EXPECT_EQ(values(4, is_odd + "@%p0 call f; pmevent 1; mov.u32 %v, 5;", ".func f() { exit; }"),
            (Words{5, 0, 5, 0}));
}

TEST_F(Device, InstructionsAreCountedForEachThread) {
  EXPECT_EQ(execute(40, "mov.u32 %v, %tid.x; bar.sync 0;").thread_instructions -
                execute(40, "").thread_instructions,
            80);
}

TEST_F(Device, SpecialRegistersDescribeTheThread) {
  launch.grid = {4, 1, 1};
  launch.cluster = Extent{2, 1, 1};
  const std::map<std::string, std::uint32_t> of_thread_37_in_block_3{
      {"%tid.x", 37},           {"%tid.y", 0},           {"%ntid.x", 40},          {"%ctaid.x", 3},
      {"%nctaid.x", 4},         {"%nctaid.z", 1},        {"%laneid", 5},           {"%warpid", 1},
      {"%lanemask_eq", 32},     {"%lanemask_lt", 31},    {"%lanemask_le", 63},     {"%lanemask_ge", ~31U},
      {"%lanemask_gt", ~63U},   {"%clusterid.x", 1},     {"%nclusterid.x", 2},     {"%cluster_ctaid.x", 1},
      {"%cluster_nctaid.x", 2}, {"%cluster_ctarank", 1}, {"%cluster_nctarank", 2}, {"%envreg2", 0},
      {"%envreg31", 0},         {"WARP_SZ", 32}};
  for (const auto& [name, expected] : of_thread_37_in_block_3)
    EXPECT_EQ(values(40, "mov.u32 %v, " + name + ";")[3 * 40 + 37], expected) << name;
  EXPECT_GT(value("mov.u32 %r0, %clock; mov.u32 %r1, %clock; sub.u32 %v, %r1, %r0;"), 0);
}

TEST_F(Device, ASpinningLaneYieldsToTheOneThatHoldsTheLock) {
  values(96, R"(Spin: atom.acquire.gpu.cas.b32 %r0, [%out+4088], 0, 1; setp.ne.u32 %p0, %r0, 0; @%p0 bra Spin;
    ld.u32 %r0, [%out+4092]; add.u32 %r0, %r0, 1; st.u32 [%out+4092], %r0; st.release.gpu.u32 [%out+4088], 0;)");
  EXPECT_EQ(buffer()[1023], 96);
}

TEST_F(Device, ABlockMayWaitForALaterOne) {
  launch.grid = {3, 1, 1};
  EXPECT_EQ(values(1, R"(setp.eq.u32 %p0, %t, 2; @%p0 bra Go;
    Spin: nanosleep.u32 9; ld.volatile.u32 %v, [%own+4]; setp.eq.u32 %p0, %v, 0; @%p0 bra Spin; Go: add.u32 %v, %v, 1;)"),
            (Words{3, 2, 1}));
}

TEST_F(Device, ACooperativeGridMeetsInItsWorkspace) {
  launch.grid = {200, 1, 1};
  launch.cooperative = true;
  for (launch.host_threads = 1; launch.host_threads < 3; ++launch.host_threads)
    EXPECT_EQ(
        values(
            1,
            R"(mov.u32 %r0, %envreg2; mov.u32 %r1, %envreg1; mov.b64 %d0, {%r0, %r1}; red.add.u32 [%d0+4], 1;
      Spin: ld.acquire.gpu.u32 %v, [%d0+4]; setp.lt.u32 %p0, %v, 200; @%p0 bra Spin;)"),
        Words(200, 200));
}

const std::string share_t =
    ".shared .u32 s[128]; mov.u32 %r5, s; mad.lo.u32 %r6, %t, 4, %r5; st.shared.u32 [%r6], %t;";

TEST_F(Device, ABarrierWaitsForAllThatHaveNotExited) {
  launch.check_races = true;
  EXPECT_EQ(
      values(100, share_t + "setp.ge.u32 %p0, %t, 40; @%p0 exit; bar.sync 0; ld.shared.u32 %v, [%r6+240];"),
      each(100, [](auto t) { return t < 40 ? t + 60 : 0; }));
}

TEST_F(Device, LanesMayReachABarrierAtDifferentInstructions) {
  EXPECT_EQ(
      values(64, share_t + is_odd + "@%p0 barrier.sync 3; @!%p0 barrier.sync 3; ld.shared.u32 %v, [s+252];"),
      Words(64, 63));
}

TEST_F(Device, ACountedBarrierPairsProducerAndConsumer) {
  launch.check_races = true;
  EXPECT_EQ(values(96, share_t + R"(shr.u32 %r0, %t, 5; setp.eq.u32 %p0, %r0, 0; setp.eq.u32 %p1, %r0, 2;
    @%p1 bar.arrive 1, 64; @%p0 bar.sync 1, 64; @%p0 ld.shared.u32 %v, [%r6+256]; bar.sync 0;)"),
            each(96, [](auto t) { return t < 32 ? t + 64 : 0; }));
}

TEST_F(Device, BarriersReducePredicates) {
  EXPECT_EQ(values(70, "setp.lt.u32 %p0, %t, 50; bar.red.popc.u32 %v, 0, !%p0;"), Words(70, 20));
  EXPECT_EQ(values(70, R"(setp.eq.u32 %p0, %t, 69; bar.red.or.pred %p1, 0, %p0; bar.red.and.pred %p2, 0, !%p0;
    setp.lt.u32 %p3, %t, 70; @%p3 barrier.red.and.pred %p3, 1, 96, %p3;
    @%p1 add.u32 %v, %v, 1; @%p2 add.u32 %v, %v, 2; @%p3 add.u32 %v, %v, 4;)"),
            Words(70, 5));
}

TEST_F(Device, BlocksOfAClusterReadEachOthersSharedMemory) {
  launch.grid = {4, 1, 1};
  launch.cluster = Extent{2, 1, 1};
  launch.check_races = true;
  EXPECT_EQ(values(1, R"(.shared .u32 s; st.shared.u32 [s], %t; barrier.cluster.arrive; barrier.cluster.wait;
    mov.u32 %r0, %cluster_ctarank; xor.b32 %r0, %r0, 1; mov.u32 %r1, s; mapa.shared::cluster.u32 %r1, %r1, %r0;
    ld.shared::cluster.u32 %v, [%r1]; cvta.shared.u64 %d0, s; mapa.u64 %d0, %d0, %r0; ld.u32 %r2, [%d0];
    getctarank.u64 %r3, %d0; mad.lo.u32 %v, %v, 10, %r2; mad.lo.u32 %v, %v, 10, %r3;
    barrier.cluster.arrive; barrier.cluster.wait;)"),
            (Words{111, 0, 331, 220}));
}

TEST_F(Device, AnMbarrierCompletesPhaseAfterPhase) {
  launch.check_races = true;
  EXPECT_EQ(
      values(64,
             R"(.shared .b64 m; setp.eq.u32 %p0, %t, 0; @%p0 mbarrier.init.shared.b64 [m], 64; bar.sync 0;)" +
                 share_t + R"(mbarrier.arrive.shared.b64 %d0, [m];
    A: mbarrier.test_wait.shared.b64 %p1, [m], %d0; @!%p1 bra A; ld.shared.u32 %v, [s+252];
    mbarrier.arrive.expect_tx.shared.b64 _, [m], 4; mbarrier.complete_tx.shared.b64 [m], 4;
    B: mbarrier.try_wait.parity.shared.b64 %p1, [m], 1; @!%p1 bra B; st.shared.u32 [%r6], 0;)"),
      Words(64, 63));
}

TEST_F(Device, ShufflesStayInTheirSegment) {
  const auto shuffled = [&](const std::string& mode, const std::string& operands) {
    return values(32, "mov.u32 %v, %t; shfl.sync." + mode + ".b32 %v|%p0, %v, " + operands +
                          ", -1; @!%p0 add.u32 %v, %v, 100;");
  };
  EXPECT_EQ(shuffled("up", "3, 0x1800"), each(32, [](auto t) { return t % 8 < 3 ? t + 100 : t - 3; }));
  EXPECT_EQ(shuffled("down", "3, 0x181F"), each(32, [](auto t) { return t % 8 > 4 ? t + 100 : t + 3; }));
  EXPECT_EQ(shuffled("bfly", "5, 31"), each(32, [](auto t) { return t ^ 5; }));
  EXPECT_EQ(shuffled("idx", "10, 0x181F"), each(32, [](auto t) { return t / 8 * 8 + 2; }));
}

TEST_F(Device, ACollectiveGathersLanesFromOtherBranchesAndCalls) {
  EXPECT_EQ(values(32, is_odd + "@%p0 call (%v), f, (%t); @!%p0 shfl.sync.bfly.b32 %v, %t, 1, 31, -1;",
                   ".func (.reg .b32 %y) f(.reg .b32 %x) { shfl.sync.bfly.b32 %y, %x, 1, 31, -1; }"),
            each(32, [](auto t) { return t ^ 1; }));
}

TEST_F(Device, ACollectiveDoesNotWaitForLanesThatExit) {
  EXPECT_EQ(values(6, is_odd + "@%p0 vote.sync.ballot.b32 %v, %p0, -1;"), (Words{0, 42, 0, 42, 0, 42}));
}

TEST_F(Device, OneInstructionMayHoldSeveralMasks) {
  EXPECT_EQ(values(4, is_odd + "selp.b32 %r1, 10, 5, %p0; redux.sync.add.u32 %v, %t, %r1;"),
            (Words{2, 4, 2, 4}));
}

TEST_F(Device, VotesMatchesReductionsAndElections) {
  const auto flag = [&](const std::string& vote) {
    return values(4, is_odd + vote + "selp.u32 %v, 1, 0, %p1;");
  };
  EXPECT_EQ(flag("vote.sync.all.pred %p1, %p0, 15;"), Words(4, 0));
  EXPECT_EQ(flag("vote.sync.any.pred %p1, !%p0, 15;"), Words(4, 1));
  EXPECT_EQ(flag("vote.sync.uni.pred %p1, %p0, 15;"), Words(4, 0));
  EXPECT_EQ(flag("vote.sync.uni.pred %p1, %p2, 15;"), Words(4, 1));
  EXPECT_EQ(flag("match.all.sync.b64 %r2|%p1, %out, 15;"), Words(4, 1));
  EXPECT_EQ(flag("@%p0 elect.sync _|%p1, 10;"), (Words{0, 1, 0, 0}));
  EXPECT_EQ(values(4, is_odd + "match.any.sync.b32 %v, %r0, 15;"), (Words{5, 10, 5, 10}));
  EXPECT_EQ(values(4, "match.all.sync.b32 %v, %t, 15;"), Words(4, 0));
  EXPECT_EQ(values(4, "sub.s32 %r0, %t, 2; redux.sync.min.s32 %v, %r0, 15;"), Words(4, -2U));
  EXPECT_EQ(values(4, "sub.s32 %r0, %t, 2; redux.sync.max.u32 %v, %r0, 15;"), Words(4, -1U));
  EXPECT_EQ(values(3, "redux.sync.xor.b32 %v, %t, 7;"), Words(3, 3));
}

}  // namespace
}  // namespace oxide::emulator
