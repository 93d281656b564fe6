// The files that --svg and --output write, and the files that they must leave alone.
#include <fmt/core.h>

#include "tests/cli/command.h"

namespace pegbox::testing {
namespace {

using OutputFiles = CommandTest;

// Each is followed by the name of its output.
const std::string kSvg = "pegbox predict --size 1x1 --rules classic --json --svg ";
const std::string kExport = "pegbox export --all --size 1x1 --rules classic -o ";

// The file that `command` writes under an ordinary name.
std::string Plain(const std::string& command) {
  return command + "plain > /dev/null; cat plain; rm plain";
}

TEST_F(OutputFiles, NeverReplaceAnInputUnderAnyName) {
  directory_.Write("in", "precious\n");
  Output("ln -s in soft; ln in hard; ln -s . here; ln in a.partial; ln -s in b.partial.job");
  const std::string files = Output("ls");
  for (const std::string line : {
           "predict --file in --svg {}",
           "predict --file soft --svg {}",
           "predict --file - --svg {} < in",
           "predict --file /dev/stdin --svg {} < in",
           "predict --tls-key in --svg {}",
           "score --file in --svg {}",
           "score --vacant 1 --weights in --svg {}",
           "score --shape-file in --lattice square --svg {}",
           "contest hdu4753 in --case 1 --svg {}",
           "contest hdu4753 --case 1 --svg {} < in",
           "contest hdu4753 --check in --svg {}",
           "export --file in -o {}",
           "export --all --weights in -o {}",
           "export --all --shape-file - --lattice square -o {} < in",
       }) {
    for (const char* name : {"in", "here/./in", "soft", "hard", "/dev/fd/3 3>>in"}) {
      EXPECT_THAT(Failure(2, "pegbox " + fmt::format(fmt::runtime(line), name)),
                  HasSubstr("would replace"));
    }
  }
  EXPECT_THAT(Failure(2, "pegbox export --file in -o a --resume"), HasSubstr("replace a.partial,"));
  EXPECT_THAT(Failure(2, "pegbox export --file in -o b"), HasSubstr("replace b.partial.job,"));
  EXPECT_EQ(Output("ls; cat in"), files + "precious\n");
}

TEST_F(OutputFiles, AFailedWriteIsReportedAndLeavesTheOldFile) {
  directory_.Write("old.svg", "old\n");
  EXPECT_THAT(Failure(1, "ulimit -f 1; pegbox predict --rules classic --svg old.svg > /dev/null"),
              HasSubstr("cannot write old.svg: File too large"));
  EXPECT_EQ(Output("ls -A; cat old.svg"), "old.svg\nold\n");
  EXPECT_THAT(Failure(1, "ulimit -f 1; pegbox export --sample 99 --undrawn 3 > rows"),
              HasSubstr("cannot write the output: File too large"));
  EXPECT_THAT(Failure(1, kExport + "/dev/full"), HasSubstr("No space left"));
}

TEST_F(OutputFiles, KeepALinkAndTheFilesMode) {
  for (const std::string& command : {kSvg, kExport}) {
    const std::string contents = Output(Plain(command));
    Output(
        "rm -rf *; mkdir d; echo old > d/old; chmod 640 d/old; ln -s old d/link; ln -s d/link "
        "to-old");
    Output(fmt::format("ln -s d/new to-new; umask 022; {0}to-old; {0}to-new", command));
    EXPECT_EQ(Output("cat d/old d/new"), contents + contents);
    EXPECT_EQ(Output("find . -mindepth 1 -printf '%P %y %m\\n' | grep -v '^d ' | LC_ALL=C sort"),
              "d/link l 777\nd/new f 644\nd/old f 640\nto-new l 777\nto-old l 777\n");
  }
}

TEST_F(OutputFiles, FollowALinkToAnotherFileSystem) {
  EXPECT_EQ(Output("far=$(mktemp -d -p /dev/shm); trap 'rm -r $far' EXIT; ln -s $far/rows link; " +
                   kExport + "link; cat $far/rows; test -L link; ls"),
            Output(Plain(kExport)) + "link\n");
}

TEST_F(OutputFiles, CanBeStandardOutputOrAPipe) {
  for (const std::string& command : {kSvg, kExport}) {
    const std::string contents = Output(Plain(command));
    EXPECT_THAT(Output(command + "/dev/stdout | cat"), EndsWith(contents));
    EXPECT_THAT(Output("{ echo before; " + command + "/dev/stdout; echo after; } > all; cat all"),
                AllOf(StartsWith("before\n"), EndsWith(contents + "after\n")));
    EXPECT_EQ(Output("mkfifo pipe; timeout 60 cat pipe & " + command +
                     "pipe > /dev/null; wait; test -p pipe; rm pipe"),
              contents);
  }
  EXPECT_THAT(Failure(2, kExport + "/dev/stdout --resume"), HasSubstr("not a regular file"));
  EXPECT_THAT(Failure(2, kExport + "."), HasSubstr("not a regular file"));
}

}  // namespace
}  // namespace pegbox::testing
