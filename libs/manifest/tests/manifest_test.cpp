#include "oxide/manifest.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <oxide/plugin.hpp>

#include "oxide/support/files.hpp"

namespace oxide::manifest {
namespace {

// A stored file: every later release must read it.
constexpr std::string_view version_1 = R"({
  "format": "oxide-manifest", "version": 1, "arch": "sm_90",
  "kernels": [{"name": "k", "dynamic_stack": true, "parameters": [{
    "name": "a", "slots": [{"offset": 0, "size": 8, "align": 8}, {"offset": 8, "size": 8, "align": 8}],
    "type": {"name": "&mut [E]", "kind": "slice", "size": 16, "align": 8, "writable": true, "element": {
      "name": "E", "kind": "enum", "size": 8, "align": 4, "variants": [{
        "name": "A", "tag_offset": 0, "tag": [1, 0, 0, 0],
        "fields": [{"name": "0", "offset": 4, "type": {"name": "i32", "kind": "int", "size": 4, "align": 4}}]
  }]}}}]}]})";

TEST(Manifest, Version1SurvivesARoundTrip) {
  const TemporaryFolder folder;
  write_file(folder.path() / "a.json", version_1);
  write(folder.path() / "b.json", read(folder.path() / "a.json"));
  const Manifest manifest = read(folder.path() / "b.json");
  EXPECT_EQ(manifest.arch, "sm_90");
  EXPECT_TRUE(manifest.kernels.at(0).dynamic_stack);
  const Parameter& parameter = manifest.kernels.at(0).parameters.at(0);
  EXPECT_EQ(parameter.slots.at(1).offset, 8U);
  EXPECT_TRUE(parameter.type.writable);
  const Variant& variant = parameter.type.element.at(0).variants.at(0);
  EXPECT_THAT(variant.tag, testing::ElementsAre(1, 0, 0, 0));
  EXPECT_EQ(variant.fields.at(0).type.kind, Kind::signed_integer);
}

TEST(Manifest, RefusesAFieldOutsideItsType) {
  const TemporaryFolder folder;
  std::string text(version_1);
  write_file(folder.path() / "a.json", text.replace(text.find("\"offset\": 4"), 11, "\"offset\": 5"));
  EXPECT_THAT([&] { read(folder.path() / "a.json"); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("a part of `E` lies outside it")));
}

}  // namespace
}  // namespace oxide::manifest
