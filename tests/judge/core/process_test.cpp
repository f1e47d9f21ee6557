#include <gmock/gmock.h>

#include "judge/process/tool.hpp"
#include "protocol/error.hpp"

namespace vmakni {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Commands, AreSplitAsByAShellWithNothingExpanded) {
  EXPECT_THAT(split_command(R"(python3  'my bots/a.py' "$HOME \"x\"" a\ b '' ;*)"),
              ElementsAre("python3", "my bots/a.py", "$HOME \"x\"", "a b", "", ";*"));
  EXPECT_THROW(split_command("bot 'open"), InputError);
}

TEST(Commands, ComeBackWholeThroughARealShell) {
  const std::vector<std::string> awkward = {"it's", "$(false)", "", "a b", "~", "\\"};
  const ToolResult echoed = run_tool({"sh", "-c", "printf '%s|' " + join_command(awkward)});
  EXPECT_EQ(echoed.output, join(awkward, "|") + "|");
}

TEST(Launch, GivesAFolderAndVariables) {
  const Launch launch{.words = {"/bin/sh", "-c", "echo $(pwd -P) $HOME $K"},
                      .folder = "/usr",
                      .environment = {{"HOME", "a"}, {"K", "b=c"}}};
  EXPECT_EQ(run_launch(launch).output, "/usr a b=c\n");
  EXPECT_THROW(run_launch({{"/bin/sh"}, "/no/such/folder"}), InputError);
}

TEST(Sandbox, NamesWhatAKernelLacks) {
  EXPECT_THAT(missing_sandbox_part(-1, true), HasSubstr("Landlock"));
  EXPECT_THAT(missing_sandbox_part(6, false), HasSubstr("seccomp"));
  EXPECT_EQ(missing_sandbox_part(1, true), "");
}

}  // namespace
}  // namespace vmakni
