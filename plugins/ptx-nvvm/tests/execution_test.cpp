// Runs each operation on the CPU twice, as written and as libNVVM gets it, and compares the bytes.
#include <gtest/gtest.h>
#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/StringExtras.h>

#include <array>
#include <oxide/support/text.hpp>
#include <random>

#include "host.hpp"

namespace oxide::ptx_nvvm {
namespace {

using llvm::APFloat;
using llvm::APInt;
using Values = std::vector<APInt>;

constexpr unsigned widths[] = {1, 8, 16, 24, 32, 48, 64, 72, 127, 128};

struct Format {
  std::string name;
  const llvm::fltSemantics& semantics;
};

std::vector<Format> formats() {
  return {{"half", APFloat::IEEEhalf()}, {"float", APFloat::IEEEsingle()}, {"double", APFloat::IEEEdouble()}};
}

// Every power of two, its neighbours and their negations, and random values of each length.
Values integers(unsigned bits) {
  std::mt19937_64 random(bits);
  Values values;
  for (unsigned bit = 0; bit < bits; ++bit) {
    const APInt power = APInt::getOneBitSet(bits, bit);
    const APInt noise = APInt(128, {random(), random()}).zextOrTrunc(bits).lshr(bit);
    for (const APInt& value : {power - 1, power, power + 1, noise})
      values.insert(values.end(), {value, -value});
  }
  return values;
}

Values floats(const Format& format) {
  const llvm::fltSemantics& semantics = format.semantics;
  std::vector<APFloat> sizes = {APFloat::getZero(semantics),     APFloat::getInf(semantics),
                                APFloat::getQNaN(semantics),     APFloat::getLargest(semantics),
                                APFloat::getSmallest(semantics), APFloat::getSmallestNormalized(semantics)};
  for (int exponent = -2; exponent <= 129; ++exponent) {
    for (const char* digits : {"1", "1.25", "1.7"}) {
      sizes.push_back(scalbn(APFloat(semantics, digits), exponent, APFloat::rmNearestTiesToEven));
    }
    sizes.push_back(sizes[sizes.size() - 3]);
    sizes.back().next(/*nextDown=*/true);
  }
  Values values;
  for (const APFloat& size : sizes)
    values.insert(values.end(), {size.bitcastToAPInt(), (-size).bitcastToAPInt()});
  return values;
}

std::string substitute(std::string text, const std::string& mark, const std::string& value) {
  for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos; at += value.size()) {
    text.replace(at, mark.size(), value);
  }
  return text;
}

// `body` has %a, %b and %c of `type`, which it may spell T, and writes to %out. %b runs through `second`.
void expect_same(const std::string& type, const std::string& body, const Values& first,
                 const Values& second = {APInt()}, const std::string& definitions = "") {
  const std::string text = substitute(
      concat(definitions, "\ndefine void @test(ptr %pa, ptr %pb, ptr %pc, ptr %out) {\n",
             "%a = load T, ptr %pa\n%b = load T, ptr %pb\n%c = load T, ptr %pc\n", body, "\nret void\n}"),
      "T", type);
  const HostProgram direct(text, HostProgram::Route::direct);
  const HostProgram rewritten(text, HostProgram::Route::rewritten);
  const auto words = [](const APInt& value) {
    const APInt wide = value.zext(128);
    return static_cast<__uint128_t>(wide.getRawData()[1]) << 64U | wide.getRawData()[0];
  };
  std::size_t turn = 0;
  for (const APInt& a : first) {
    for (const APInt& b : second) {
      const APInt& c = first[++turn * 7 / 3 % first.size()];
      const std::array inputs = {words(a), words(b), words(c)};
      alignas(16) std::array<std::uint8_t, 1024> expected;
      static const auto pattern = [] {
        decltype(expected) bytes;
        for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = i % 251;
        return bytes;
      }();
      expected = pattern;
      alignas(16) auto actual = pattern;
      direct.entry()(&inputs[0], &inputs[1], &inputs[2], expected.data());
      rewritten.entry()(&inputs[0], &inputs[1], &inputs[2], actual.data());
      if (actual == expected) continue;
      const auto byte = std::ranges::mismatch(actual, expected).in1 - actual.begin();
      FAIL() << text << "\ndiffers at byte " << byte << " for 0x" << llvm::toString(a, 16, false) << ", 0x"
             << llvm::toString(b, 16, false) << ", 0x" << llvm::toString(c, 16, false);
    }
  }
}

// Builds a body that stores each result in the next 16 bytes of %out.
class Body {
 public:
  /// Returns the name of the value.
  std::string let(const std::string& expression) {
    std::string name = concat("%x", ++values_);
    text_ += concat(name, " = ", expression, "\n");
    return name;
  }
  void keep_integer(const std::string& type, const std::string& expression) {
    const std::string value = let(expression);
    store("i128", type == "i128" ? value : let(concat("zext ", type, " ", value, " to i128")));
  }
  /// Any NaN is as good as another.
  void keep_float(const std::string& type, const std::string& expression) {
    const std::string value = let(expression);
    const std::string is_nan = let(concat("fcmp uno ", type, " ", value, ", 0.0"));
    store(type, let(concat("select i1 ", is_nan, ", ", type, " 1234.0, ", type, " ", value)));
  }
  const std::string& text() const { return text_; }

 private:
  void store(const std::string& type, const std::string& value) {
    const std::string place = let(concat("getelementptr i128, ptr %out, i64 ", results_++));
    text_ += concat("store ", type, " ", value, ", ptr ", place, "\n");
  }
  std::string text_;
  int values_ = 0;
  int results_ = 0;
};

TEST(Execution, IntegerIntrinsics) {
  for (const unsigned bits : widths) {
    const std::string type = concat("i", bits);
    Body body;
    const auto keep = [&](const char* name, const char* arguments) {
      body.keep_integer(type, concat("call T @llvm.", name, "(", arguments, ")"));
    };
    for (const char* name : {"ctpop", "bitreverse"}) keep(name, "T %a");
    if (bits % 16 == 0) keep("bswap", "T %a");
    for (const char* name : {"ctlz", "cttz", "abs"}) keep(name, "T %a, i1 false");
    for (const char* name : {"fshl", "fshr"}) keep(name, "T %a, T %c, T %b");
    for (const char* name :
         {"umin", "umax", "smin", "smax", "uadd.sat", "usub.sat", "sadd.sat", "ssub.sat"}) {
      keep(name, "T %a, T %b");
    }
    for (const char* name : {"scmp", "ucmp"})
      body.keep_integer("i8", concat("call i8 @llvm.", name, "(T %a, T %b)"));
    for (const char* name : {"uadd", "usub", "umul", "sadd", "ssub", "smul"}) {
      const std::string pair = body.let(concat("call {T, i1} @llvm.", name, ".with.overflow(T %a, T %b)"));
      body.keep_integer(type, concat("extractvalue {T, i1} ", pair, ", 0"));
      body.keep_integer("i1", concat("extractvalue {T, i1} ", pair, ", 1"));
    }
    expect_same(type, body.text(), integers(bits), integers(bits));
  }
}

TEST(Execution, WideDivision) {
  for (const unsigned bits : {72, 128}) {
    const std::string type = concat("i", bits);
    for (const bool is_signed : {false, true}) {
      Body body;
      body.keep_integer(type, is_signed ? "sdiv T %a, %b" : "udiv T %a, %b");
      body.keep_integer(type, is_signed ? "srem T %a, %b" : "urem T %a, %b");
      Values divisors = integers(bits);
      std::erase_if(divisors,
                    [&](const APInt& value) { return value.isZero() || (is_signed && value.isAllOnes()); });
      expect_same(type, body.text(), integers(bits), divisors);
    }
  }
}

TEST(Execution, WideIntegersRoundOnceToFloats) {
  for (const unsigned bits : {72, 128}) {
    Body body;
    // A sum of two edge values lands on a tie, or one far bit away from it.
    const std::string sum = body.let("add T %a, %b");
    for (const std::string& value : {sum, body.let(concat("add T ", sum, ", 1"))}) {
      for (const Format& format : formats()) {
        for (const char* opcode : {"sitofp", "uitofp"}) {
          body.keep_float(format.name, concat(opcode, " T ", value, " to ", format.name));
        }
      }
    }
    expect_same(concat("i", bits), body.text(), integers(bits), integers(bits));
  }
}

TEST(Execution, FloatsSaturateToIntegers) {
  for (const Format& format : formats()) {
    Body body;
    for (const unsigned bits : widths) {
      const std::string type = concat("i", bits);
      body.keep_integer(type, concat("call ", type, " @llvm.fptosi.sat(T %a)"));
      body.keep_integer(type, concat("call ", type, " @llvm.fptoui.sat(T %a)"));
    }
    expect_same(format.name, body.text(), floats(format));
  }
}

TEST(Execution, FloatOperations) {
  for (const Format& format : formats()) {
    Body body;
    for (const char* name : {"sqrt", "fabs", "floor", "ceil", "trunc", "round", "roundeven"}) {
      body.keep_float("T", concat("call T @llvm.", name, "(T %a)"));
    }
    for (const char* name : {"copysign", "minimum", "maximum"}) {
      body.keep_float("T", concat("call T @llvm.", name, "(T %a, T %b)"));
    }
    for (const char* name : {"minnum", "maxnum"}) {
      // These may give either zero, and adding +0 hides which.
      body.keep_float("T", concat("fadd T 0.0, ", body.let(concat("call T @llvm.", name, "(T %a, T %b)"))));
    }
    body.keep_float("T", "fneg T %a");
    body.keep_float("T", "frem T %a, %b");
    for (unsigned classes = 1; classes <= llvm::fcAllFlags; classes *= 2) {
      body.keep_integer("i1", concat("call i1 @llvm.is.fpclass(T %a, i32 ", classes, ")"));
    }
    expect_same(format.name, body.text(), floats(format), floats(format));
  }
}

Values multiples(unsigned step, unsigned count) {
  Values values;
  for (unsigned i = 0; i < count; ++i) values.emplace_back(64, i * step);
  return values;
}

TEST(Execution, MemoryIntrinsics) {
  for (const unsigned align : {1, 2, 4, 16}) {
    for (const char* length : {"%a", "0", "7", "31", "256", "271"}) {
      const std::string body = substitute(substitute(R"(
        %near = getelementptr i8, ptr %out, i64 %b
        %middle = getelementptr i8, ptr %out, i64 32
        %far = getelementptr i8, ptr %out, i64 368
        %last = getelementptr i8, ptr %out, i64 704
        call void @llvm.memmove(ptr align A %near, ptr align A %middle, i64 N, i1 false)
        call void @llvm.memcpy(ptr align A %far, ptr align A %near, i64 N, i1 false)
        %byte = trunc i64 %c to i8
        %high = or i8 %byte, 128
        call void @llvm.memset(ptr align A %last, i8 %high, i64 N, i1 false))",
                                                     "A", concat(align)),
                                          "N", length);
      expect_same("i64", body, multiples(1, 70), multiples(align, 80 / align));
    }
  }
}

TEST(Execution, NarrowAtomicsLeaveTheirNeighboursAlone) {
  for (const unsigned bits : {8, 16}) {
    const std::string type = concat("i", bits);
    for (const char* operation :
         {"xchg", "add", "sub", "and", "nand", "or", "xor", "min", "max", "umin", "umax"}) {
      Body body;
      for (const int index : {400, 401, 402, 403}) {
        const std::string place = body.let(concat("getelementptr T, ptr %out, i64 ", index));
        body.keep_integer(type, concat("atomicrmw ", operation, " ptr ", place, ", T %a monotonic"));
        const std::string pair = body.let(concat("cmpxchg ptr ", place, ", T %b, T %c monotonic monotonic"));
        body.keep_integer(type, concat("extractvalue {T, i1} ", pair, ", 0"));
        body.keep_integer("i1", concat("extractvalue {T, i1} ", pair, ", 1"));
      }
      expect_same(type, body.text(), integers(bits), integers(bits));
    }
  }
}

TEST(Execution, AwkwardValuesCrossCallsAndFreezes) {
  for (const unsigned bits : widths) {
    const std::string type = concat("i", bits);
    Body body;
    const std::string array = body.let(
        concat("insertvalue [2 x T] ", body.let("insertvalue [2 x T] poison, T %a, 0"), ", T %b, 1"));
    const std::string result =
        body.let(concat("call {half, T} @subtract({} poison, [2 x T] ", array, ", T %c)"));
    const std::string frozen = body.let("freeze {half, T} " + result);
    body.keep_float("half", concat("extractvalue {half, T} ", frozen, ", 0"));
    body.keep_integer(type, concat("extractvalue {half, T} ", frozen, ", 1"));
    expect_same(type, body.text(), integers(bits), integers(std::min(bits, 8U)), R"(
      define internal {half, T} @subtract({} %nothing, [2 x T] %pair, T %mask) {
        %a = extractvalue [2 x T] %pair, 0
        %b = extractvalue [2 x T] %pair, 1
        %difference = sub T %a, %b
        %masked = xor T %difference, %mask
        %result = insertvalue {half, T} {half -1.5, T poison}, T %masked, 1
        ret {half, T} %result
      })");
  }
}

TEST(Execution, AddressesFollowTheOriginalLayout) {
  Body body;
  body.keep_integer("i24", "load i24, ptr " + body.let("getelementptr inbounds [2 x {i8, [3 x i24], i128}], "
                                                       "ptr @table, i64 0, i64 %a, i32 1, i64 %b"));
  body.keep_integer(
      "i128", "load i128, ptr " + body.let("getelementptr {i8, [3 x i24], i128}, ptr @table, i64 %a, i32 2"));
  expect_same("i64", body.text(), multiples(1, 2), multiples(1, 3), R"(
    @table = internal constant [2 x {i8, [3 x i24], i128}] [
      {i8, [3 x i24], i128} {i8 1, [3 x i24] [i24 2, i24 -3, i24 4], i128 -5},
      {i8, [3 x i24], i128} {i8 6, [3 x i24] [i24 7, i24 8, i24 9], i128 18446744073709551617}])");
}

}  // namespace
}  // namespace oxide::ptx_nvvm
