#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstring>
#include <deque>

#include "data/difference.hpp"
#include "data/encode.hpp"
#include "data/generators.hpp"
#include "data/npy.hpp"
#include "data/scalars.hpp"
#include "oxide/support/json.hpp"

namespace oxide::launch {
namespace {

using testing::HasSubstr;

const Type u8{"u8", Kind::unsigned_integer, 1};
const Type i8{"i8", Kind::signed_integer, 1};
const Type u64{"u64", Kind::unsigned_integer, 8};
const Type u128{"u128", Kind::unsigned_integer, 16};
const Type i128{"i128", Kind::signed_integer, 16};
const Type f16{"f16", Kind::floating, 2};
const Type f32{"f32", Kind::floating, 4};
const Type f64{"f64", Kind::floating, 8};
const Type character{"char", Kind::character, 4};
const Type pair{.name = "[u8; 2]", .kind = Kind::array, .size = 2, .count = 2, .element = {u8}};
const Type padded{
    .name = "Padded", .kind = Kind::structure, .size = 4, .fields = {{"a", 3, u8}, {"b", 0, pair}}};
const Type niche{.name = "Option<NonZeroU8>",
                 .kind = Kind::enumeration,
                 .size = 1,
                 .variants = {{"None", 0, {0}, {}}, {"Some", 0, {}, {{"0", 0, u8}}}}};
const Type tagged{.name = "Shape",
                  .kind = Kind::enumeration,
                  .size = 3,
                  .variants = {{"Dot", 0, {5}, {}}, {"Line", 0, {6}, {{"0", 1, pair}}}}};

/// A config value written as JSON, whose scalars arrive as text.
Value config(const json::value& value, const std::string& key = {}) {
  struct Node {
    std::string key;
    std::string text;
    std::vector<const oxide_value*> items;
    oxide_value raw{};
  };
  static std::deque<Node> nodes;
  Node& node = nodes.emplace_back(Node{key});
  node.raw.key = node.key.c_str();
  if (value.is_object()) {
    for (const auto& member : value.get_object())
      node.items.push_back(config(member.value(), member.key()).raw());
  } else if (value.is_array()) {
    node.raw.type = OXIDE_TYPE_LIST;
    for (const json::value& item : value.get_array()) node.items.push_back(config(item).raw());
  } else {
    node.text = value.is_string() ? std::string(value.get_string()) : json::serialize(value);
    node.raw.text = node.text.c_str();
  }
  node.items.push_back(nullptr);
  node.raw.items = node.items.data();
  return Value(&node.raw);
}

template <class T>
Bytes bytes(std::initializer_list<T> values) {
  return {reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(T)};
}

template <class Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

std::string through(const Type& type, const char* text) {
  std::string printed;
  const std::string error =
      error_of([&] { printed = print_scalar(type, encode(type, config(text)).data()); });
  return printed.empty() ? error : printed;
}

Bytes encoded(const Type& type, const char* text) {
  return encode(type, config(json::parse(text)));
}

TEST(Scalars, IntegersKeepTheirWholeRange) {
  for (const auto& [type, text] : {std::pair{i8, "-128"},
                                   {i8, "127"},
                                   {u64, "18446744073709551615"},
                                   {i128, "-170141183460469231731687303715884105728"},
                                   {u128, "340282366920938463463374607431768211455"}}) {
    EXPECT_EQ(through(type, text), text);
  }
  EXPECT_EQ(through(u64, "0xFF_e0"), "65504");
  EXPECT_EQ(through(u64, "0b101"), "5");
  EXPECT_EQ(through(u64, "1e19"), "10000000000000000000");
  for (const char* text : {"1e6", "1_000_000", "1E+6", "1.0e+06", "1000000.0", "0.1e7", "10000000e-1"})
    EXPECT_EQ(through(u64, text), "1000000") << text;
  EXPECT_EQ(through(u64, "0.00"), "0");
}

TEST(Scalars, RefuseWhatDoesNotFit) {
  for (const auto& [type, text] : {std::pair{i8, "-129"},
                                   {i8, "128"},
                                   {u8, "-1"},
                                   {u64, "18446744073709551616"},
                                   {u128, "340282366920938463463374607431768211456"},
                                   {u128, "1e99"},
                                   {f16, "65520"},
                                   {f32, "1e39"},
                                   {f64, "-1e309"}}) {
    EXPECT_THAT(through(type, text), HasSubstr("does not fit")) << text;
  }
  for (const char* text : {"1.5", "", "--1", "0x", "ten", "1e-1", "1.05e1", ".", "1e", "1e+-0", "1.0.0"})
    EXPECT_THAT(through(u8, text), HasSubstr("expected an integer"));
  EXPECT_THAT(through(f32, "1.5x"), HasSubstr("expected a number"));
  EXPECT_THAT(through(character, "ab"), HasSubstr("one character"));
  EXPECT_EQ(through(character, "😀"), "128512");
}

TEST(Scalars, FloatsRoundOnceToNearestEven) {
  EXPECT_EQ(through(f32, "1.000000059604644775390625000001"), "1.0000001");
  EXPECT_EQ(through(f32, "-.inf"), "-inf");
  EXPECT_EQ(through(f16, "2049"), "2048");
  EXPECT_EQ(through(f16, "2051"), "2052");
  EXPECT_EQ(through(f16, "4095.5"), "4096");
  for (unsigned bits = 0; bits <= 0xffff; ++bits) {
    const Bytes original = bytes({static_cast<std::uint16_t>(bits)});
    const double value = load_float(f16, original.data());
    Bytes again(2, '\0');
    store_float(f16, again.data(), value);
    ASSERT_TRUE(std::isnan(value) ? (bits & 0x7fff) > 0x7c00 : again == original) << bits;
  }
}

TEST(Encode, PlacesFieldsAtTheirOffsets) {
  EXPECT_EQ(encoded(padded, R"({"b": [1, 2], "a": 3})"), bytes<char>({1, 2, 0, 3}));
  EXPECT_EQ(encoded(padded, "[3, [1, 2]]"), bytes<char>({1, 2, 0, 3}));
  EXPECT_THAT(error_of([] { encoded(padded, R"({"a": 3})"); }), HasSubstr("`b` of Padded is missing"));
  EXPECT_THAT(error_of([] { encoded(padded, R"({"c": 3})"); }), HasSubstr("no field `c`"));
  EXPECT_THAT(error_of([] { encoded(pair, "[1]"); }), HasSubstr("a list of 2"));
}

TEST(Encode, SelectsVariants) {
  EXPECT_EQ(encoded(tagged, R"("Dot")"), bytes<char>({5, 0, 0}));
  EXPECT_EQ(encoded(tagged, R"({"Line": [1, 2]})"), bytes<char>({6, 1, 2}));
  EXPECT_EQ(encoded(niche, R"({"Some": 9})"), bytes<char>({9}));
  EXPECT_THAT(error_of([] { encoded(niche, R"({"Some": 0})"); }), HasSubstr("cannot hold this value"));
  EXPECT_THAT(error_of([] { encoded(tagged, R"("Line")"); }), HasSubstr("has fields"));
}

TEST(Generators, RandomIsSplitMix64) {
  const auto random = [](const Type& type, const char* spec, const char* name = "a") {
    return random_elements(type, 2, config(json::parse(spec)), name);
  };
  EXPECT_EQ(random(u64, R"({"seed": 0})"), bytes<std::uint64_t>({0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4}));
  EXPECT_EQ(random(u128, R"({"seed": 0})").substr(0, 16), random(u64, R"({"seed": 0})"));
  EXPECT_EQ(random(u64, "{}"), random(u64, R"({"seed": "0xaf63dc4c8601ec8c"})"));
  EXPECT_NE(random(u64, "{}", "a"), random(u64, "{}", "b"));
  EXPECT_THAT(error_of([&] { random(i8, R"({"min": 1, "max": -1})"); }), HasSubstr("above"));
  EXPECT_THAT(error_of([&] { random(niche, R"({"random": 2})"); }), HasSubstr("cannot make values"));
}

TEST(Generators, IotaStaysInRange) {
  const Value down = config(json::parse(R"({"start": 4, "step": -2})"));
  EXPECT_EQ(iota_elements(u8, 3, down), bytes<char>({4, 2, 0}));
  EXPECT_EQ(iota_elements(f32, 4, down), bytes<float>({4, 2, 0, -2}));
  EXPECT_THAT(error_of([&] { iota_elements(u8, 4, down); }), HasSubstr("past the range"));
}

TEST(Difference, AppliesToleranceToFloatsOnly) {
  const auto mismatches = [](float got, float wanted, Tolerance tolerance = {}) {
    return difference(f32, bytes({got}), bytes({wanted}), tolerance, Nan::matches_nan).mismatches;
  };
  EXPECT_EQ(mismatches(100.0009F, 100), 0);
  EXPECT_EQ(mismatches(100.0011F, 100), 1);
  EXPECT_EQ(mismatches(1e-30F, 0), 1);
  EXPECT_EQ(mismatches(-0.0F, 0), 0);
  EXPECT_EQ(mismatches(12, 10, {0.1, 1}), 0);
  EXPECT_EQ(mismatches(NAN, 1, {1e30, 1e30}), 1);
  EXPECT_EQ(mismatches(1, NAN), 1);
  EXPECT_EQ(mismatches(NAN, NAN), 0);
  EXPECT_EQ(mismatches(1, INFINITY), 1);
  EXPECT_EQ(mismatches(INFINITY, INFINITY), 0);
  const Difference wide = difference(u64, bytes({~0UL}), bytes({~0UL - 1}), {1, 5}, Nan::matches_nan);
  EXPECT_EQ(wide.mismatches, 1);
  EXPECT_EQ(wide.max_error, 1);
}

TEST(Difference, NamesThePartAndIgnoresPadding) {
  const Difference found = difference(padded, bytes<char>({1, 2, 99, 3, 1, 4, 0, 3, 9, 2, 0, 3}),
                                      repeated(bytes<char>({1, 2, 0, 3}), 3), {}, Nan::matches_nan);
  EXPECT_THAT(found, testing::FieldsAre(2, 8, 8, 0, false, false, 1, ".b[1]", "4", "2"));
  EXPECT_THAT(difference(tagged, bytes<char>({5, 9, 9, 6, 0, 0}), bytes<char>({5, 0, 0, 5, 0, 0}), {},
                         Nan::matches_nan),
              testing::FieldsAre(1, 0, 0, 0, false, false, 1, "", "Line", "Dot"));
}

TEST(Difference, MeasuresRelativeAndUlpError) {
  const auto found = [](float got, float wanted, Tolerance tolerance = {}) {
    return difference(f32, bytes({got}), bytes({wanted}), tolerance, Nan::matches_nan);
  };
  EXPECT_EQ(found(3, -4).max_relative_error, 1.75);
  EXPECT_EQ(found(3, 0).max_relative_error, 0);
  EXPECT_EQ(found(1 + 0x1p-23F, 1 - 0x1p-24F).max_ulp_error, 2);
  EXPECT_EQ(found(-0x1p-149F, 0x1p-149F).max_ulp_error, 2);
  EXPECT_EQ(found(-0.0F, 0).max_ulp_error, 0);
  EXPECT_EQ(found(1 + 0x1p-22F, 1, {.ulp = 2}).mismatches, 0);
  EXPECT_EQ(found(1 + 0x1p-22F, 1, {.ulp = 1}).mismatches, 1);
  EXPECT_EQ(found(1 + 0x1p-22F, 1, {.rtol = 1e-6, .ulp = 1}).mismatches, 0);
  EXPECT_EQ(found(INFINITY, std::numeric_limits<float>::max(), {.ulp = 9}).mismatches, 1);
  EXPECT_EQ(difference(f16, bytes<std::uint16_t>({0x8002}), bytes<std::uint16_t>({3}), {}, Nan::matches_nan)
                .max_ulp_error,
            5);
}

TEST(Difference, SeesNanInEqualBytes) {
  const Bytes nan = bytes({1.0F, NAN});
  EXPECT_EQ(difference(f32, nan, nan, {}, Nan::never_matches).mismatches, 1);
  const Type packed{
      .kind = Kind::structure,
      .size = 5,
      .fields = {{.name = "a", .offset = 0, .type = u8}, {.name = "b", .offset = 1, .type = f32}}};
  const Bytes unaligned = "a" + bytes({NAN});
  EXPECT_EQ(difference(packed, unaligned, unaligned, {}, Nan::never_matches).mismatches, 1);
}

// Large enough to be divided among threads.
constexpr std::uint64_t many = (1 << 22) + 3;

TEST(Difference, JoinsThePartsOfALargeBuffer) {
  const Bytes wanted = repeated(bytes({2.0F}), many);
  Bytes got = wanted;
  store_float(f32, &got[4 * 70], 3);
  store_float(f32, &got[4 * (many - 1)], 6);
  EXPECT_THAT(difference(f32, got, wanted, {}, Nan::matches_nan),
              testing::FieldsAre(2, 4, 2, 3 << 22, false, false, 70, "", "3", "2"));
}

TEST(Generators, LargeBuffersFollowTheSameSequence) {
  const auto last = [](const Bytes& all) { return load_integer(u64, &all[all.size() - 8]); };
  // After `many - 1` draws from this seed, the state is 0.
  const json::value seed{{"seed", std::to_string((1 - many) * 0x9E3779B97F4A7C15)}};
  EXPECT_EQ(last(random_elements(u64, many, config(seed), "a")), 0xE220A8397B1DCDAF);
  EXPECT_EQ(last(iota_elements(u64, many, config(json::parse(R"({"start": 5, "step": 2})")))),
            3 + (2 * many));
}

TEST(Npy, ReadsWhatItWrites) {
  for (const Type& type : {u8, i128, f16, character, pair, padded, tagged}) {
    const Bytes content(6 * type.size, '\0');
    const Bytes file = to_npy(type, {2, 3}, poisoned(type, content));
    EXPECT_EQ((file.size() - content.size()) % 64, 0);
    EXPECT_THAT(from_npy(type, file), testing::FieldsAre(Shape{2, 3}, poisoned(type, content))) << type.name;
  }
}

TEST(Npy, RefusesDamageAndOtherTypes) {
  const Bytes file = to_npy(u8, {3}, "abc");
  for (std::size_t size = 0; size < file.size(); ++size)
    EXPECT_THROW(from_npy(u8, file.substr(0, size)), Error);
  EXPECT_THROW(from_npy(u8, file + "d"), Error);
  EXPECT_THAT(error_of([&] { from_npy(i8, file); }), HasSubstr("holds uint8"));
  EXPECT_THAT(error_of([&] { from_npy(u8, Bytes(file).replace(12, 5, "dtype")); }),
              HasSubstr("damaged header"));
}

}  // namespace
}  // namespace oxide::launch
