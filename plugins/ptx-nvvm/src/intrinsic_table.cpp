#include "intrinsic_table.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Regex.h>

#include <oxide/support/text.hpp>

namespace oxide::ptx_nvvm {
namespace {

struct Row {
  /// A pattern for the name after `llvm.`, without the suffix of an overload. Its `.` is only a dot.
  const char* name;
  /// May use the pattern's groups.
  const char* instruction;
};

constexpr Row table[] = {
    // Special registers
    {"nvvm.read.ptx.sreg.(n?clusterid.[xyz]|laneid|n?warpid|n?smid|gridid|clock|clock64|globaltimer|pm[0-3]|"
     "envreg[0-9]+|(dynamic|total)_smem_size)",
     R"(mov.u<result> $0, %\1)"},
    {"nvvm.read.ptx.sreg.(cluster).(n?ctaid.[xyz]|n?ctarank)", R"(mov.u32 $0, %\1_\2)"},
    {"nvvm.read.ptx.sreg.(lanemask|globaltimer).([a-z]+)", R"(mov.u32 $0, %\1_\2)"},
    {"nvvm.read.ptx.sreg.warpsize", "mov.u32 $0, WARP_SZ"},
    {"nvvm.is_explicit_cluster", "mov.pred $0, %is_explicit_cluster"},
    {"readcyclecounter", "mov.u64 $0, %clock64"},
    {"readsteadycounter", "mov.u64 $0, %globaltimer"},

    // Barriers and fences
    {"nvvm.bar.warp.sync", "bar.warp.sync"},
    {"nvvm.barrier.cta.(sync|arrive).aligned.(all|count)", R"(bar.\1)"},
    {"nvvm.barrier.cta.(sync|arrive).(all|count)", R"(barrier.\1)"},
    {"nvvm.barrier.cta.red.popc.aligned.(all|count)", "bar.red.popc.u32"},
    {"nvvm.barrier.cta.red.popc.(all|count)", "barrier.red.popc.u32"},
    {"nvvm.barrier.cta.red.(and|or).aligned.(all|count)", R"(bar.red.\1.pred)"},
    {"nvvm.barrier.cta.red.(and|or).(all|count)", R"(barrier.red.\1.pred)"},
    {"nvvm.(barrier.cluster.(arrive(.relaxed)?|wait)(.aligned)?)", R"(\1)"},
    {"nvvm.(membar.(cta|gl|sys)|fence.sc.cluster|fence.proxy.(alias|async(.global)?))", R"(\1)"},
    {"nvvm.fence.proxy.async.shared_(cta|cluster)", R"(fence.proxy.async.shared::\1)"},
    {"nvvm.mbarrier.init(.shared)?", R"(mbarrier.init\1.b64 [$0], $1)"},
    {"nvvm.mbarrier.inval(.shared)?", R"(mbarrier.inval\1.b64 [$0])"},
    {"nvvm.mbarrier.arrive(.shared)?", R"(mbarrier.arrive\1.b64 $0, [$1])"},
    {"nvvm.mbarrier.arrive.drop(.shared)?", R"(mbarrier.arrive_drop\1.b64 $0, [$1])"},
    {"nvvm.mbarrier.arrive.noComplete(.shared)?", R"(mbarrier.arrive.noComplete\1.b64 $0, [$1], $2)"},
    {"nvvm.mbarrier.arrive.drop.noComplete(.shared)?",
     R"(mbarrier.arrive_drop.noComplete\1.b64 $0, [$1], $2)"},
    {"nvvm.mbarrier.test.wait(.shared)?", R"(mbarrier.test_wait\1.b64 $0, [$1], $2)"},
    {"nvvm.mbarrier.pending.count", "mbarrier.pending_count.b64"},

    // Warps
    {"nvvm.activemask", "activemask.b32"},
    {"nvvm.shfl.sync.(up|down|bfly|idx).[if]32", R"(shfl.sync.\1.b32 $0, $2, $3, $4, $1)"},
    {"nvvm.shfl.sync.(up|down|bfly|idx).[if]32p", R"(shfl.sync.\1.b32 $0|$1, $3, $4, $5, $2)"},
    {"nvvm.vote.(all|any|uni).sync", R"(vote.sync.\1.pred $0, $2, $1)"},
    {"nvvm.vote.ballot.sync", "vote.sync.ballot.b32 $0, $2, $1"},
    {"nvvm.match.any.sync.i(32|64)", R"(match.any.sync.b\1 $0, $2, $1)"},
    {"nvvm.match.all.sync.i(32|64)p", R"(match.all.sync.b\1 $0|$1, $3, $2)"},
    {"nvvm.redux.sync.(add|min|max)", R"(redux.sync.\1.s32)"},
    {"nvvm.redux.sync.u(min|max)", R"(redux.sync.\1.u32)"},
    {"nvvm.redux.sync.(and|or|xor)", R"(redux.sync.\1.b32)"},
    {"nvvm.elect.sync", "elect.sync $0|$1, $2"},

    // Memory
    {"nvvm.atomic.add.gen.f.(cta|sys)", R"(atom.\1.add.<result> $0, [$1], $2)"},
    {"nvvm.atomic.(add|inc|dec).gen.i.(cta|sys)", R"(atom.\2.\1.u<result> $0, [$1], $2)"},
    {"nvvm.atomic.(min|max).gen.i.(cta|sys)", R"(atom.\2.\1.s<result> $0, [$1], $2)"},
    {"nvvm.atomic.(and|or|xor|exch).gen.i.(cta|sys)", R"(atom.\2.\1.b<result> $0, [$1], $2)"},
    {"nvvm.atomic.cas.gen.i.(cta|sys)", R"(atom.\1.cas.b<result> $0, [$1], $2, $3)"},
    {"nvvm.(cp.async.c[ag].shared.global).(4|8|16)", R"(\1 [$0], [$1], \2)"},
    {"nvvm.(cp.async.c[ag].shared.global).(4|8|16).s", R"(\1 [$0], [$1], \2, $2)"},
    {"nvvm.cp.async.(commit|wait).(group|all)", R"(cp.async.\1_\2)"},
    {"nvvm.(cp.async.mbarrier.arrive(.noinc)?(.shared)?)", R"(\1.b64 [$0])"},
    {"nvvm.(prefetch(.global)?.L[12]|prefetchu.L1)", R"(\1 [$0])"},
    {"nvvm.(isspacep.(const|global|local|shared))", R"(\1)"},
    {"nvvm.isspacep.shared.cluster", "isspacep.shared::cluster"},
    {"nvvm.(mapa|getctarank)", R"(\1.u64)"},

    // Control
    {"nvvm.(exit|griddepcontrol.wait)", R"(\1)"},
    {"nvvm.griddepcontrol.launch.dependents", "griddepcontrol.launch_dependents"},
    {"nvvm.nanosleep", "nanosleep.u32"},
    {"debugtrap", "brkpt"},

    // Integers
    {"nvvm.mulhi.(s|i|ll)", "mul.hi.s<result>"},
    {"nvvm.mulhi.u(s|i|ll)", "mul.hi.u<result>"},
    {"nvvm.mul24.i", "mul24.lo.s32"},
    {"nvvm.mul24.ui", "mul24.lo.u32"},
    {"nvvm.sad.(s|i|ll)", "sad.s<result>"},
    {"nvvm.sad.u(s|i|ll)", "sad.u<result>"},
    {"nvvm.idp4a.([su]).([su])", R"(dp4a.\g<1>32.\g<2>32)"},
    {"nvvm.prmt(.f4e|.b4e)?", R"(prmt.b32\1)"},
    {"nvvm.prmt(.rc8|.rc16|.ecl|.ecr)", R"(prmt.b32\1 $0, $1, 0, $2)"},
    {"nvvm.fsh([lr]).clamp", R"(shf.\1.clamp.b32 $0, $2, $1, $3)"},
    {"nvvm.(fns|bmsk.(clamp|wrap))", R"(\1.b32)"},
    {"nvvm.sext.(clamp|wrap)", R"(szext.\1.s32)"},
    {"nvvm.zext.(clamp|wrap)", R"(szext.\1.u32)"},

    // Floats
    {"nvvm.((add|mul|div|rcp|sqrt|fma).r[nzmp](.ftz)?(.sat)?).[fd]", R"(\1.<result>)"},
    {"nvvm.(fma.rn(.ftz)?(.sat|.relu)?).f16(x2)?", R"(\1.<result>)"},
    {"nvvm.(fma.rn(.relu)?|neg).bf16(x2)?", R"(\1.<result>)"},
    {"nvvm.((div|rcp|sqrt|rsqrt|sin|cos|lg2).approx(.ftz)?).f", R"(\1.f32)"},
    {"nvvm.((rcp|rsqrt).approx(.ftz)?).d", R"(\1.f64)"},
    {"nvvm.((ex2.approx|div.full)(.ftz)?)", R"(\1.<result>)"},
    {"nvvm.sqrt.f", "sqrt.rn.f32"},
    {"nvvm.f(abs(.ftz)?)", R"(\1.<result>)"},
    {"nvvm.f((min|max)(.ftz)?)(.xorsign.abs)?.(f|d|f16(x2)?)", R"(\1\4.<result>)"},
    {"nvvm.f((min|max)(.ftz)?).nan(.xorsign.abs)?.(f|f16(x2)?)", R"(\1.NaN\4.<result>)"},
    {"nvvm.f(min|max)(.xorsign.abs)?.bf16(x2)?", R"(\1\2.<result>)"},
    {"nvvm.f(min|max).nan(.xorsign.abs)?.bf16(x2)?", R"(\1.NaN\2.<result>)"},
    {"nvvm.floor(.ftz)?.[fd]", R"(cvt.rmi\1.<result>.<source>)"},
    {"nvvm.ceil(.ftz)?.[fd]", R"(cvt.rpi\1.<result>.<source>)"},
    {"nvvm.trunc(.ftz)?.[fd]", R"(cvt.rzi\1.<result>.<source>)"},
    {"nvvm.round(.ftz)?.[fd]", R"(cvt.rni\1.<result>.<source>)"},
    {"nvvm.saturate(.ftz)?.[fd]", R"(cvt\1.sat.<result>.<source>)"},

    // Conversions
    {"nvvm.[fd]2(i|ll)(.r[nzmp])(.ftz)?", R"(cvt\2i\3.s<result>.<source>)"},
    {"nvvm.[fd]2u(i|ll)(.r[nzmp])(.ftz)?", R"(cvt\2i\3.u<result>.<source>)"},
    {"nvvm.(i|ll)2[fd](.r[nzmp])", R"(cvt\2.<result>.s<source>)"},
    {"nvvm.u(i|ll)2[fd](.r[nzmp])", R"(cvt\2.<result>.u<source>)"},
    {"nvvm.d2f(.r[nzmp](.ftz)?)", R"(cvt\1.f32.f64)"},
    {"convert.from.fp16", "cvt.<result>.f16"},
    {"nvvm.f2h(.rn(.ftz)?)", R"(cvt\1.f16.f32)"},
    {"nvvm.ff?2(b?f16(x2)?)(.r[nz](.relu)?(.satfinite)?)", R"(cvt\3.\1.f32)"},
    {"nvvm.f2tf32(.rna(.satfinite)?|.r[nz](.relu)?)", R"(cvt\1.tf32.f32)"},
    {"nvvm.(ff|f16x2).to.(e4m3x2|e5m2x2).rn(.relu)?", R"(cvt.rn.satfinite\3.\2.<source>)"},
    {"nvvm.(e4m3x2|e5m2x2).to.f16x2(.rn(.relu)?)", R"(cvt\2.f16x2.\1)"},
    {"nvvm.d2i.lo", ".reg .b32 high; mov.b64 {$0, high}, $1"},
    {"nvvm.d2i.hi", ".reg .b32 low; mov.b64 {low, $0}, $1"},
    {"nvvm.lohi.i2d", "mov.b64 $0, {$1, $2}"},
};

}  // namespace

std::optional<std::string> instruction_for(llvm::Intrinsic::ID id) {
  static const std::vector<llvm::Regex> patterns = [] {
    std::vector<llvm::Regex> all;
    for (const Row& row : table) {
      all.emplace_back(concat("^llvm[.]", llvm::join(llvm::split(row.name, '.'), "[.]"), "$"));
    }
    return all;
  }();
  const llvm::StringRef name = llvm::Intrinsic::getBaseName(id);
  for (const auto& [row, pattern] : llvm::zip_equal(table, patterns)) {
    if (pattern.match(name)) return pattern.sub(row.instruction, name);
  }
  return std::nullopt;
}

}  // namespace oxide::ptx_nvvm
