// Modules, state spaces, atomics and system calls.
#include "device.hpp"

namespace oxide::emulator {
namespace {

using testing::HasSubstr;

TEST_F(Device, LoadsExtendByTheirType) {
  const std::string data = ".global .align 4 .b8 g[4] = {0x80, 0xFF, 1, 2};";
  EXPECT_EQ(value("ld.global.s8 %v, [g];", data), 0xFFFFFF80);
  EXPECT_EQ(value("ld.global.nc.L1::evict_last.u8 %v, [g];", data), 0x80);
  EXPECT_EQ(value("ld.acquire.gpu.s16 %v, [g];", data), 0xFFFFFF80);
  EXPECT_EQ(value("ldu.global.u16 %v, [g+2];", data), 0x0201);
  EXPECT_EQ(value("createpolicy.fractional.L2::evict_last.b64 %d0; prefetch.global.L2 [g+4096];"
                  "ld.global.L2::cache_hint.u32 %v, [g], %d0;",
                  data),
            0x0201FF80);
}

TEST_F(Device, VectorsAndWideRegistersKeepTheirOrder) {
  value(R"(.reg .v4 .b32 %a, %b;
    mov.v4.b32 %a, {1, 2, 3, 4}; mov.v4.b32 %b, %a; mov.b32 %b.z, 7; st.global.v4.b32 [%out+16], %b;
    ld.relaxed.sys.b128 %q0, [%out+16]; st.b128 [%out+32], %q0;
    ld.v2.b32 {_, %v}, [%out+40];)");
  EXPECT_EQ(Words(buffer(), buffer() + 12), (Words{4, 0, 0, 0, 1, 2, 7, 4, 1, 2, 7, 4}));
}

TEST_F(Device, GenericAddressesReachEachSpace) {
  for (const std::string space : {"shared", "local", "global"}) {
    EXPECT_EQ(value("." + space + " .u32 x[2]; cvta." + space + ".u64 %d0, x; st.u32 [%d0+4], 40; cvta.to." +
                    space + ".u64 %d1, %d0; ld." + space + ".u32 %v, [%d1+4]; isspacep." + space +
                    " %p0, %d0;" + "isspacep.const %p1, %d0; setp.eq.u64 %p2, %d0, 0;" +
                    "@%p0 add.u32 %v, %v, 2; @%p1 trap; @%p2 trap;"),
              42)
        << space;
  }
  EXPECT_EQ(
      value("cvta.const.u64 %d0, c; ld.u32 %v, [%d0+4];", ".const .u32 b = 1; .const .u32 c[] = {5, 6};"), 6);
  EXPECT_EQ(value("cvta.param.u64 %d0, out; ld.u32 %v, [%d0];"), static_cast<std::uint32_t>(out));
  EXPECT_EQ(value("mov.u64 %d0, out; ld.param.u32 %v, [%d0+4];"), out >> 32);
  EXPECT_EQ(
      value("mov.u64 %d0, 0; cvta.to.global.u64 %d0, %d0; setp.eq.u64 %p0, %d0, 0; selp.u32 %v, 1, 2, %p0;"),
      1);
}

TEST_F(Device, LanesOfOneLoadMayBeInDifferentSpaces) {
  EXPECT_EQ(values(2, R"(.shared .u32 s; .local .u32 l; st.shared.u32 [s], 5; st.local.u32 [l], 6;
    setp.eq.u32 %p0, %t, 0; @%p0 cvta.shared.u64 %d0, s; @!%p0 cvta.local.u64 %d0, l; ld.u32 %v, [%d0];)"),
            (Words{5, 6}));
}

TEST_F(Device, FreshMemoryHoldsAPatternButVariablesAreZero) {
  EXPECT_EQ(*reinterpret_cast<std::uint32_t*>(memory.allocate(4)), 0xCDCDCDCD);
  EXPECT_EQ(value(".shared .u32 x; ld.shared.u32 %v, [x];"), 0xCDCDCDCD);
  EXPECT_EQ(value(".local .u32 x; ld.local.u32 %v, [x];"), 0xCDCDCDCD);
  EXPECT_EQ(value("ld.global.u32 %v, [x];", ".global .u32 x;"), 0);
}

TEST_F(Device, InitializersHoldAddressesWholeOrByteByByte) {
  const std::string data = R"(.global .u32 g[2] = {3, 4}; .const .f32 c = 1.5;
    .global .u64 p[2] = {generic(g) + 4, generic(c)};
    .global .align 8 .u8 b[8] = {0xFF(g), 0xFF00(g), 0xFF0000(g), 0xFF000000(g), 0xFF00000000(g),
                                 0xFF0000000000(g), 0xFF000000000000(g), 0xFF00000000000000(g)};)";
  EXPECT_EQ(value("ld.u64 %d0, [p]; ld.u32 %v, [%d0];", data), 4);
  EXPECT_EQ(value("ld.u64 %d0, [p+8]; ld.u32 %v, [%d0];", data), 0x3FC00000);
  EXPECT_EQ(value("ld.u64 %d0, [b]; ld.u32 %v, [%d0];", data), 3);
}

TEST_F(Device, AModuleDescribesItsKernelsAndOwnsItsVariables) {
  std::uint64_t address = 0;
  {
    const Module module(ptx::parse(R"(.version 8.0 .target sm_90 .address_size 64
      .const .u16 c[3] = {1, 2, 3}; .shared .u32 used[3]; .shared .u32 unused[100];
      .func f() { st.shared.u32 [used], 0; }
      .entry k(.param .u8 a, .param .align 16 .b8 b[20]) .maxntid 64, 2 { call f; })"),
                        memory);
    const Kernel& kernel = module.kernels().at(0);
    EXPECT_EQ(kernel.parameters.at(1).offset, 16);
    EXPECT_EQ(kernel.parameter_bytes, 36);
    EXPECT_EQ(kernel.shared_bytes, 12);
    EXPECT_EQ(kernel.max_threads, (Extent{64, 2, 1}));
    EXPECT_EQ(module.variable("c")->size, 6);
    EXPECT_FALSE(module.variable("used"));
    address = module.variable("c")->address;
    EXPECT_EQ(reinterpret_cast<std::uint16_t*>(address)[2], 3);
    EXPECT_FALSE(memory.release(address));
  }
  EXPECT_FALSE(memory.find(address));
}

TEST_F(Device, InnerScopesShadowNamesAndLabels) {
  EXPECT_EQ(value(R"(mov.u32 %r2, 1;
    { .reg .b32 %r2; mov.u32 %r2, 10; bra L; trap; L: add.u32 %v, %v, %r2; }
    { .reg .b32 %r<2>; bra L; trap; L: add.u32 %v, %v, %r2; })"),
            11);
}

TEST_F(Device, MemoryListsOnlyWhatIsLive) {
  std::array<char, 64> host{};
  const auto address = reinterpret_cast<std::uint64_t>(host.data());
  EXPECT_TRUE(memory.adopt({address + 16, 16}));
  EXPECT_FALSE(memory.adopt({address, 17}));
  EXPECT_FALSE(memory.adopt({address + 31, 2}));
  EXPECT_EQ(memory.find(address + 31)->address, address + 16);
  EXPECT_FALSE(memory.find(address + 32));
  EXPECT_FALSE(memory.release(address + 17));
  EXPECT_TRUE(memory.release(address + 16));
  EXPECT_FALSE(memory.release(address + 16));
  EXPECT_EQ(memory.allocate(UINT64_MAX), 0);
  EXPECT_EQ(out % 256, 0);
}

TEST_F(Device, DynamicSharedMemoryFollowsTheStatic) {
  launch.dynamic_shared_bytes = 24;
  EXPECT_EQ(value(R"(.shared .u32 s; st.shared.u32 [s], 1; st.shared.u32 [d+20], 2;
    mov.u32 %v, d; mov.u32 %r0, %dynamic_smem_size; mad.lo.u32 %v, %v, 100, %r0;)",
                  ".extern .shared .align 16 .b8 d[];"),
            1624);
}

TEST_F(Device, AllocaGrowsEachThreadsOwnStack) {
  EXPECT_EQ(values(4, R"(stacksave.u64 %d0; mad.wide.u32 %d1, %t, 64, 4; alloca.u64 %d2, %d1, 16;
    st.local.u32 [%d2], %t; alloca.u64 %d3, 4; st.local.u32 [%d3], 9; ld.local.u32 %v, [%d2];
    stackrestore.u64 %d0; stacksave.u64 %d1; setp.ne.u64 %p0, %d0, %d1; @%p0 trap;)"),
            (Words{0, 1, 2, 3}));
}

TEST_F(Device, EachAtomicOperationStoresItsResult) {
  struct Case {
    std::string instruction, operands;
    std::uint32_t before, after;
  };
  for (const auto& [instruction, operands, before, after] : std::vector<Case>{
           {"global.add.u32", "3", 0xFFFFFFFF, 2},
           {"global.and.b32", "6", 3, 2},
           {"global.or.b32", "6", 3, 7},
           {"global.xor.b32", "6", 3, 5},
           {"global.exch.b32", "6", 3, 6},
           {"global.cas.b32", "-1, 6", 0xFFFFFFFF, 6},
           {"global.cas.b32", "4, 6", 3, 3},
           {"global.inc.u32", "3", 3, 0},
           {"global.inc.u32", "4", 3, 4},
           {"global.dec.u32", "9", 0, 9},
           {"global.dec.u32", "9", 10, 9},
           {"global.dec.u32", "9", 9, 8},
           {"global.min.s32", "-1", 3, 0xFFFFFFFF},
           {"global.min.u32", "-1", 3, 3},
           {"acq_rel.sys.global.max.s32", "-1", 3, 3},
           {"global.add.f32", "0f00000001", 1, 0},
           {"shared.add.f32", "0f00000001", 1, 2},
           {"global.add.noftz.f16x2", "0x3C000001", 0x40000001, 0x42000002},
           {"shared.add.noftz.bf16x2", "0x3F803F80", 0x40003F80, 0x40404000},
       }) {
    const std::string space = instruction.starts_with("shared") ? ".shared" : ".global";
    EXPECT_EQ(value(space + " .u32 x; st.u32 [x], " + std::to_string(before) + "; atom." + instruction +
                    " %r0, [x], " + operands + "; st.u32 [%out+4], %r0; ld.u32 %v, [x];"),
              after)
        << instruction;
    EXPECT_EQ(buffer()[1], before) << instruction;
  }
}

TEST_F(Device, AtomicsComeInEveryWidth) {
  value(R"(atom.cas.b16 %h0, [%out+6], 0, 7; red.add.f64 [%out+8], 0d3FF0000000000000;
    mov.b64 %d0, 0; mov.b64 %d1, 0x200000001; mov.b128 %q0, {%d0, %d0}; mov.b128 %q1, {%d1, %d1};
    atom.cas.b128 %q2, [%out+16], %q0, %q1; atom.cas.b128 %q2, [%out+16], %q0, %q0; st.b128 [%out+32], %q2;
    mov.b32 %r0, 0f3F800000; mov.b32 %r1, 0f40000000; atom.global.add.v2.f32 {%r1, %r0}, [%out+48], {%r0, %r1};)");
  EXPECT_EQ(Words(buffer() + 1, buffer() + 14),
            (Words{0x70000, 0, 0x3FF00000, 1, 2, 1, 2, 1, 2, 1, 2, 0x3F800000, 0x40000000}));
}

TEST_F(Device, AtomicsHoldAcrossHostThreads) {
  launch.grid = {8, 1, 1};
  launch.host_threads = 4;
  values(64,
         "L: red.add.u32 [%out+4092], 1; fence.sc.gpu; add.u32 %v, %v, 1; setp.lt.u32 %p0, %v, 500; @%p0 bra "
         "L;");
  EXPECT_EQ(buffer()[1023], 8 * 64 * 500);
}

TEST_F(Device, AsyncCopiesZeroWhatTheyDoNotRead) {
  value(R"(.shared .align 16 .u32 s[8]; cp.async.cg.shared.global [s], [g], 16, 8; setp.eq.u32 %p0, %t, 0;
    cp.async.ca.shared.global [s+16], [g+8], 8; cp.async.ca.shared.global [s+24], [g], 8, %p0;
    cp.async.commit_group; cp.async.wait_group 0;
    ld.shared.b128 %q0, [s]; st.b128 [%out+16], %q0; ld.shared.b128 %q0, [s+16]; st.b128 [%out+32], %q0;)",
        ".global .align 16 .u32 g[4] = {1, 2, 3, 4};");
  EXPECT_EQ(Words(buffer() + 4, buffer() + 12), (Words{1, 2, 0, 0, 3, 4, 0, 0}));
}

std::string string_variable(const std::string& name, const std::string& text) {
  std::string declaration = ".global .b8 " + name + "[] = {";
  for (const char letter : text) declaration += std::to_string(letter) + ", ";
  return declaration + "0};";
}

TEST_F(Device, PrintfFormatsItsArguments) {
  EXPECT_EQ(value(R"(.local .align 8 .b8 a[40]; st.local.u32 [a], -5; st.local.f64 [a+8], 2.5; mov.u64 %d0, s;
    st.local.u64 [a+16], %d0; st.local.u64 [a+24], 0x100000000; st.local.v2.u32 [a+32], {3, 65};
    cvta.local.u64 %d0, a; mov.u64 %d1, f; call (%v), vprintf, (%d1, %d0);)",
                  ".extern .func (.param .b32 r) vprintf(.param .b64 f, .param .b64 a);" +
                      string_variable("f", "%04d %.2f %-4s|%llx %*c %% %n %") + string_variable("s", "ab")),
            6);
  EXPECT_EQ(printed, "-005 2.50 ab  |100000000   A % %n %");
}

TEST_F(Device, AFailedAssertionSaysWhere) {
  EXPECT_THAT(fault(Fault::Kind::assertion, 1,
                    "mov.u64 %d0, m; mov.u64 %d1, f; call __assertfail, (%d0, %d1, 7, %d1, 1);",
                    ".extern .func __assertfail(.param .b64 a, .param .b64 b, .param .b32 c, .param .b64 d, "
                    ".param .b64 e);" +
                        string_variable("m", "x > 0") + string_variable("f", "a")),
              testing::AllOf(HasSubstr("a:7: a: block: [0,0,0], thread: [0,0,0] Assertion `x > 0` failed."),
                             HasSubstr("at PTX line 4")));
}

TEST_F(Device, TheHeapIsBoundedReusedAndChecked) {
  const std::string heap =
      ".extern .func (.param .b64 r) malloc(.param .b64 n); .extern .func free(.param .b64 p);";
  launch.heap_bytes = 4096;
  EXPECT_EQ(
      values(8, R"(L: call (%d0), malloc, (100); st.u32 [%d0+96], %t; ld.u32 %r2, [%d0+96]; call free, (%d0);
    add.u32 %v, %v, %r2; add.u32 %r3, %r3, 1; setp.lt.u32 %p0, %r3, 50; @%p0 bra L;)",
             heap),
      each(8, [](auto t) { return 50 * t; }));
  EXPECT_EQ(value("call (%d0), malloc, (5000); setp.eq.u64 %p0, %d0, 0; selp.u32 %v, 1, 2, %p0;", heap), 1);
  const std::string freed = "call (%d0), malloc, (8); st.u32 [%d0], 1; call free, (%d0);";
  EXPECT_THAT(fault(Fault::Kind::illegal_address, 1, freed + "ld.u32 %v, [%d0];", heap),
              HasSubstr("freed 8-byte"));
  EXPECT_THAT(fault(Fault::Kind::illegal_address, 1, freed + "call free, (%d0);", heap),
              HasSubstr("`free` got"));
}

}  // namespace
}  // namespace oxide::emulator
