#include <gmock/gmock.h>

#include "judge/process/deadline.hpp"
#include "judge/process/inbox.hpp"
#include "judge/process/tool.hpp"
#include "protocol/error.hpp"

namespace vmakni {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Deadline, WaitingForACoreExcusesAsMuchAsItTook) {
  const Deadline deadline(1000, 20, {});
  EXPECT_TRUE(deadline.in_time(1030, {.cpu_ms = 15, .waited_ms = 14}));
  EXPECT_FALSE(deadline.in_time(1030, {.cpu_ms = 15, .waited_ms = 9}));
}

TEST(Deadline, ABotThatStarvesItselfWithThreadsIsNotExcused) {
  Deadline deadline(1000, 20, {});
  EXPECT_FALSE(deadline.extend(1020, {.cpu_ms = 40, .waited_ms = 300, .runnable = true}));
}

TEST(Deadline, AStallOfTheWholeMachineIsExcusedEvenIfBilledAsCpu) {
  Deadline deadline(1000, 20, {});
  EXPECT_FALSE(deadline.in_time(1036, {.cpu_ms = 36, .waited_ms = 0}));
  deadline.note_stall(18);
  EXPECT_TRUE(deadline.in_time(1036, {.cpu_ms = 36, .waited_ms = 0}));
}

TEST(Deadline, OnlyARunnableBotIsWaitedForAndNotForEver) {
  Deadline deadline(1000, 20, {});
  EXPECT_FALSE(deadline.extend(1020, {}));
  EXPECT_TRUE(deadline.extend(1020, {.runnable = true}));
  EXPECT_FALSE(deadline.extend(4000, {.runnable = true}));
}

TEST(Deadline, TimeThatTheHostTookIsExcusedOnlyIfTheBotNeverSlept) {
  const auto stands = [](double sleeps_by_deadline, TimeSpent at_end) {
    Deadline deadline(1000, 20, {.sleeps = 7});
    deadline.extend(1029, {.cpu_ms = 12, .sleeps = sleeps_by_deadline, .runnable = true});
    return deadline.in_time(1029, at_end);
  };
  EXPECT_TRUE(stands(7, {.cpu_ms = 15, .sleeps = 8}));
  EXPECT_FALSE(stands(8, {.cpu_ms = 15, .sleeps = 9}));
  EXPECT_FALSE(stands(7, {.cpu_ms = 20.1, .sleeps = 8}));
  EXPECT_FALSE(stands(7, {.cpu_ms = 18, .sleeps = 7, .runnable = true}));
}

TEST(Inbox, GivesTheSameLinesHoweverTheBytesAreCut) {
  const std::string text = "\xef\xbb\xbfready\r\n\r\n  info a=1 \rmove 7\nunfinished";
  for (std::size_t piece = 1; piece <= text.size(); ++piece) {
    Inbox inbox;
    std::vector<std::string> lines;
    for (std::size_t start = 0; start < text.size(); start += piece) {
      inbox.append(text.substr(start, piece));
      while (const auto line = inbox.take_line()) lines.emplace_back(*line);
    }
    ASSERT_THAT(lines, ElementsAre("ready", "info a=1", "move 7")) << piece;
  }
}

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
  EXPECT_THAT(missing_sandbox_part(2, true), HasSubstr("signals"));
  EXPECT_THAT(missing_sandbox_part(6, false), HasSubstr("seccomp"));
  EXPECT_EQ(missing_sandbox_part(6, true), "");
}

}  // namespace
}  // namespace vmakni
