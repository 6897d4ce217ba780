#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <oxide/plugin.hpp>

#include "oxide/support/files.hpp"
#include "oxide/support/json.hpp"
#include "oxide/support/make_rules.hpp"
#include "oxide/support/process.hpp"
#include "oxide/support/text.hpp"
#include "oxide/support/tool_facts.hpp"
#include "oxide/support/toolchain.hpp"

namespace oxide {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Text, SuggestsOnlyNearWords) {
  EXPECT_EQ(nearest("kernle", {"grid", "kernel"}), "kernel");
  EXPECT_EQ(nearest("ARCH", {"arch", "args"}), "arch");
  EXPECT_EQ(nearest("banana", {"grid", "kernel"}), "");
}

TEST(Files, WritesThroughALinkAndLeavesNothingElse) {
  const TemporaryFolder folder;
  write_file(folder.path() / "new/real", "old");
  std::filesystem::create_symlink("real", folder.path() / "new/link");
  write_file(folder.path() / "new/link", "new");
  EXPECT_EQ(read_file(folder.path() / "new/real"), "new");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path() / "new"), {}), 2);
}

TEST(Files, NamesTheFileAndTheCause) {
  EXPECT_THAT([] { write_file("/dev/full", "x"); },
              ThrowsMessage<Error>("cannot write /dev/full: No space left on device"));
  EXPECT_THAT([] { read_file("/"); }, ThrowsMessage<Error>("cannot read /: Is a directory"));
}

TEST(Json, RefusesOtherFormatsAndNewerVersions) {
  const TemporaryFolder folder;
  const auto file = folder.path() / "a.json";
  write_file(file, pretty_json({{"format", "oxide-a"}, {"version", 2}, {"list", json::array{1, 2}}}));
  EXPECT_EQ(read_file(file), "{\n  \"format\": \"oxide-a\",\n  \"version\": 2,\n  \"list\": [1,2]\n}\n");
  EXPECT_EQ(read_versioned_json(file, "oxide-a", 2).size(), 3U);
  EXPECT_THAT([&] { read_versioned_json(file, "oxide-a", 1); },
              ThrowsMessage<Error>(HasSubstr("has version 2")));
  EXPECT_THAT([&] { read_versioned_json(file, "oxide-b", 2); },
              ThrowsMessage<Error>(HasSubstr("is not an oxide-b file")));
}

TEST(Process, TheShellLineRepeatsTheCommand) {
  const Command command{{"sh", "-c", "echo \"$A${HOME}\" $PWD; echo it\\'s >&2; exit 3"},
                        {{"A", "x y"}, {"HOME", std::nullopt}},
                        "/usr"};
  for (const Command& way : {command, Command{{"sh", "-c", command.shell_line()}}}) {
    const Finished finished = run_command(way);
    EXPECT_EQ(finished.out, "x y /usr\n");
    EXPECT_EQ(finished.err, "it's\n");
    EXPECT_EQ(finished.ending(), "exited with status 3");
  }
}

TEST(Process, ReportsSignalsAndMissingPrograms) {
  EXPECT_THAT([] { run_checked({{"sh", "-c", "kill -9 $$"}}); },
              ThrowsMessage<Error>("sh was killed by signal 9 (Killed)"));
  EXPECT_THAT([] { run_command({{"sh"}, {{"PATH", "/nowhere"}}}); },
              ThrowsMessage<Error>("cannot run sh: it is not on PATH"));
}

TEST(MakeRules, ReadsWhatGccAndRustcWrite) {
  const MakeInputs inputs = parse_make_rules(
      "a\\ b.o c.o: x.h \\\n  with\\ space.h\\\r\n cost$$.h a\\#b.h odd:name.h\n\nx.h:\n"
      "# env-dep:SET=a b: c\n# env-dep:UNSET\n# checksum: no.h\nk.o : last.h");
  EXPECT_THAT(inputs.files, testing::UnorderedElementsAre("x.h", "with space.h", "cost$.h", "a#b.h",
                                                          "odd:name.h", "last.h"));
  EXPECT_THAT(inputs.variables, testing::ElementsAre("SET", "UNSET"));
}

TEST(ToolFacts, AsksAgainOnlyWhenTheFileOrTheNoteChanges) {
  const TemporaryFolder cache;
  const std::filesystem::path tool = cache.path() / "tool";
  int asked = 0;
  const auto ask = [&] {
    return remembered(cache.path(), "version", {tool}, [&] { return std::to_string(++asked); });
  };
  write_file(tool, "one");
  EXPECT_EQ(ask(), "1");
  EXPECT_EQ(ask(), "1");
  write_file(std::filesystem::directory_iterator(cache.path() / "tools")->path(), "damaged");
  EXPECT_EQ(ask(), "2");
  write_file(tool, "two");
  EXPECT_EQ(ask(), "3");
}

TEST(Toolchain, FindsLibNvvmInAWheelTree) {
  const TemporaryFolder home;
  write_file(home.path() / "share/oxide-pipeline/toolchain.json",
             pretty_json({{"cuda", home.path().string()}}));
  write_file(home.path() / "lib/libnvvm.so.4", "");
  unsetenv("OXIDE_CUDA_ROOT");
  const oxide_context context{.size = sizeof(oxide_context), .home_dir = home.path().c_str()};
  const Toolchain toolchain{Context(&context)};
  EXPECT_EQ(toolchain.libnvvm(), home.path() / "lib/libnvvm.so.4");
  EXPECT_THAT([&] { toolchain.libdevice(); }, ThrowsMessage<Error>(HasSubstr("cannot find libdevice.10.bc")));
}

}  // namespace
}  // namespace oxide
