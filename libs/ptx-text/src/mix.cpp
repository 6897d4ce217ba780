#include "oxide/ptx_text/mix.hpp"

#include <algorithm>

#include "sass.hpp"
#include "statements.hpp"

namespace oxide::ptx_text {
namespace {

struct Class {
  std::string_view name;
  std::string_view ptx;
  std::string_view sass;
};

// PTX has one opcode for all state spaces and one for all types: `ptx_class` moves those on from
// `generic` and `integer`.
constexpr Class classes[] = {
    {"global", "tex tld4 suld sust sured multimem",
     "LDG STG ATOMG RED REDG LDGSTS TEX TLD TLD4 SULD SUST UTMALDG UTMASTG UBLKCP"},
    {"shared", "ldmatrix stmatrix", "LDS STS ATOMS LDSM STSM STAS"},
    {"local", "alloca", "LDL STL"},
    {"constant", "", "LDC LDCU ULDC"},
    {"generic", "ld ldu st atom red cp prefetch", "LD ST ATOM"},
    {"float", "fma rcp sqrt rsqrt sin cos lg2 ex2 tanh testp copysign",
     "FADD FADD2 FADD32I FMUL FMUL2 FMUL32I FFMA FFMA2 FFMA32I FMNMX FMNMX3 FSET FSETP FSEL FCHK FRND "
     "FSWZADD MUFU "
     "DADD DMUL DFMA DSETP HADD2 HMUL2 HFMA2 HMNMX2 HSET2 HSETP2"},
    {"integer",
     "add addc sub subc mul mul24 mad mad24 madc div rem abs neg min max sad dp2a dp4a set setp selp slct "
     "and or "
     "xor not cnot lop3 shf shl shr popc clz bfind fns brev bfe bfi bmsk szext prmt",
     "IADD IADD3 IADD32I IMAD IMUL IABS IMNMX ISETP IDP VIADD VIADDMNMX VIMNMX VIMNMX3 VABSDIFF VABSDIFF4 "
     "LEA LOP LOP3 "
     "PLOP3 SHF SHL SHR SEL POPC FLO BREV BMSK SGXT PRMT UIADD3 UIMAD UISETP ULEA ULOP ULOP3 UPLOP3 USHF "
     "USEL "
     "UPOPC UFLO UBREV UBMSK USGXT UPRMT"},
    {"tensor", "mma wmma wgmma tcgen05", "HMMA IMMA DMMA BMMA QMMA HGMMA IGMMA QGMMA BGMMA"},
    {"convert", "cvt cvta", "F2F F2FP F2I F2IP I2F I2FP I2I I2IP"},
    {"move", "mov", "MOV MOV32I UMOV IMAD.MOV S2R S2UR CS2R R2UR R2P P2R UP2UR BMOV LEPC"},
    {"warp", "shfl vote match redux activemask elect", "SHFL VOTE VOTEU MATCH REDUX ELECT"},
    {"branch", "bra brx call ret exit trap", "BRA BRX BRXU JMP JMX CALL RET EXIT BSSY BSYNC BREAK BPT"},
    {"barrier", "bar barrier membar fence mbarrier",
     "BAR MEMBAR FENCE ERRBAR WARPSYNC ENDCOLLECTIVE DEPBAR LDGDEPBAR SYNCS"},
};

std::string_view class_of(std::string_view opcode, std::string_view Class::* column) {
  const std::string word = " " + std::string(opcode) + " ";
  for (const Class& row : classes) {
    if ((" " + std::string(row.*column) + " ").find(word) != std::string::npos) return row.name;
  }
  return "other";
}

std::string_view ptx_class(std::string_view opcode) {
  const auto has = [&](std::string_view modifier) { return opcode.find(modifier) != std::string_view::npos; };
  const std::string_view name = class_of(opcode.substr(0, opcode.find('.')), &Class::ptx);
  if (name == "integer" && (has(".f16") || has(".bf16") || has(".f32") || has(".f64"))) return "float";
  if (name != "generic") return name;
  if (has(".global")) return "global";
  if (has(".shared")) return "shared";
  if (has(".local")) return "local";
  if (has(".const") || has(".param")) return "constant";
  return has("_group") || has(".wait_all") ? "barrier" : name;
}

// The longest part of the opcode that the table has.
std::string_view sass_class(std::string_view opcode) {
  const std::string_view name = class_of(opcode, &Class::sass);
  const std::size_t dot = opcode.rfind('.');
  return name == "other" && dot != std::string_view::npos ? sass_class(opcode.substr(0, dot)) : name;
}

Mix classified(std::map<std::string, int> opcodes, std::string_view (*classify)(std::string_view)) {
  Mix mix{.opcodes = std::move(opcodes)};
  for (const auto& [opcode, count] : mix.opcodes) {
    mix.total += count;
    mix.classes[std::string(classify(opcode))] += count;
  }
  return mix;
}

}  // namespace

Mix ptx_mix(std::string_view listing) {
  const std::vector<Token> tokens = tokenize(listing);
  std::map<std::string, int> opcodes;
  for (const Statement& statement : statements_of(tokens)) {
    std::string opcode;
    for (const Token& part : statement.opcode()) opcode += part.text;
    if (!opcode.empty()) ++opcodes[opcode];
  }
  return classified(std::move(opcodes), ptx_class);
}

Mix sass_mix(std::string_view listing) {
  std::map<std::string, int> opcodes;
  for (const std::string_view line : lines_of(listing)) {
    if (const std::string_view opcode = sass_opcode(line); !opcode.empty()) ++opcodes[std::string(opcode)];
  }
  return classified(std::move(opcodes), sass_class);
}

}  // namespace oxide::ptx_text
