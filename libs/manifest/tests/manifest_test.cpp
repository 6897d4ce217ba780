#include "oxide/manifest.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <oxide/interface_hints.hpp>
#include <oxide/plugin.hpp>
#include <oxide/support/json.hpp>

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

Manifest with_buffer(const std::string& name, std::uint64_t count) {
  const Type u64{.name = "u64", .kind = Kind::unsigned_integer, .size = 8, .align = 8};
  return {"sm_90", {{.name = "k", .appended_buffers = {{name, u64, count, "about"}}}}};
}

TEST(Manifest, OnlyAnAppendedBufferShutsOutAReaderOfVersion1) {
  const TemporaryFolder folder;
  const std::filesystem::path path = folder.path() / "a.json";
  write(path, {"sm_90", {{.name = "k"}}});
  EXPECT_NO_THROW(read_versioned_json(path, "oxide-manifest", 1));
  write(path, with_buffer("counts", 3));
  EXPECT_THROW(read_versioned_json(path, "oxide-manifest", 1), Error);
  const Manifest manifest = read(path);
  EXPECT_EQ(manifest.kernels.at(0).appended_buffers.at(0).description, "about");
  EXPECT_EQ(interface_hints(manifest), "// oxide-load: takes k 8\n// oxide-load: appended k counts 24\n");
}

TEST(Manifest, RefusesAnAppendedBufferThatALauncherCannotMake) {
  const TemporaryFolder folder;
  const auto expect_refused = [&](const Manifest& manifest, const char* reason) {
    write(folder.path() / "a.json", manifest);
    EXPECT_THAT([&] { read(folder.path() / "a.json"); },
                testing::ThrowsMessage<Error>(testing::HasSubstr(reason)));
  };
  expect_refused(with_buffer("../counts", 1), "letters, digits");
  expect_refused(with_buffer("counts", std::uint64_t{1} << 61), "1 GiB");
  Manifest twice = with_buffer("counts", 1);
  twice.kernels[0].appended_buffers.push_back(with_buffer("counts", 2).kernels[0].appended_buffers[0]);
  expect_refused(twice, "the only one");
}

}  // namespace
}  // namespace oxide::manifest
