#include "judge/process/deadline.hpp"

#include <gtest/gtest.h>

namespace vmakni {
namespace {

constexpr Allowance kMoveTime{.ms = 100};
constexpr Allowance kClock{.ms = 100, .game_clock = true};

/// A turn that starts at time 0.
Deadline turn(Allowance allowance, const Deadline& previous = {}) {
  return {allowance, 0, {}, previous};
}

double charge(const Deadline& deadline) {
  const Timing timing = deadline.timing(0);
  return timing.ms - timing.waited_ms;
}

TEST(Deadline, CostsCpuAndSleepButNoWaitForACore) {
  Deadline deadline = turn(kMoveTime);
  deadline.add({.at_ms = 300, .cpu_ms = 40, .awake_ms = 290, .runnable = 1});
  deadline.stop(320, {.at_ms = 320, .cpu_ms = 50, .awake_ms = 310});
  EXPECT_FALSE(deadline.missed());
  EXPECT_DOUBLE_EQ(charge(deadline), 60);
}

TEST(Deadline, ThreadsThatWaitedForEachOtherPayForNoLaterSleep) {
  Deadline deadline = turn(kMoveTime);
  deadline.add({.at_ms = 45, .cpu_ms = 80, .awake_ms = 1200});
  EXPECT_FALSE(deadline.missed());
  deadline.add({.at_ms = 100, .cpu_ms = 80, .awake_ms = 1200});
  EXPECT_TRUE(deadline.missed());
}

TEST(Deadline, AnAnswerWithinTheWallTimeStandsWhateverItsCpuTime) {
  Deadline deadline = turn(kClock);
  deadline.add({.at_ms = 80, .cpu_ms = 320, .awake_ms = 320, .runnable = 4});
  deadline.stop(90, {.at_ms = 90, .cpu_ms = 360, .awake_ms = 360});
  EXPECT_FALSE(deadline.missed());
  EXPECT_DOUBLE_EQ(charge(deadline), 90);
}

TEST(Deadline, AGameClockIsCreditedOnEveryMoveAndAMoveTimeOnlyWhenItMatters) {
  for (const Allowance& allowance : {kMoveTime, kClock}) {
    Deadline deadline = turn(allowance);
    deadline.stop(40, {.at_ms = 40, .cpu_ms = 10, .awake_ms = 40});
    EXPECT_DOUBLE_EQ(charge(deadline), allowance.game_clock ? 10 : 40);
  }
}

TEST(Deadline, NeitherSleepNorPonderingIsChargedWhileTheAnswerLiesUnread) {
  for (const int pondering : {0, 1}) {
    Deadline deadline = turn(kClock);
    const double used_ms = 10 + 200 * pondering;
    deadline.stop(210,
                  {.at_ms = 210,
                   .cpu_ms = used_ms,
                   .awake_ms = used_ms,
                   .runnable = pondering,
                   .judge_waited_ms = 200},
                  true);
    EXPECT_DOUBLE_EQ(charge(deadline), 10);
  }
}

TEST(Deadline, AStallOfTheMachineIsFreeEvenIfBilledAsCpuButTheJudgesOwnWaitIsNoStall) {
  for (const double judge_waited_ms : {0, 90}) {
    Deadline deadline = turn(kMoveTime);
    deadline.note_stall(90);
    deadline.add({.at_ms = 140,
                  .cpu_ms = 140,
                  .awake_ms = 140,
                  .runnable = 1,
                  .judge_waited_ms = judge_waited_ms});
    EXPECT_EQ(deadline.missed(), judge_waited_ms > 0);
  }
}

TEST(Deadline, ReapedChildrenArePaidForWithOneAllowanceForRoundingOnAClock) {
  const TimeSample end{.at_ms = 90, .reaped_ms = 30, .awake_ms = 90};
  Deadline first = turn(kClock);
  first.stop(90, end);
  Deadline second = turn(kClock, first);
  second.stop(90, end);
  EXPECT_DOUBLE_EQ(charge(first), 10);
  EXPECT_DOUBLE_EQ(charge(second), 30);
}

TEST(Deadline, TimeWithTheClockStoppedDoesNotCount) {
  Deadline deadline = turn(kClock);
  deadline.stop(30, {.at_ms = 30});
  deadline.resume(1000, {.at_ms = 1000, .cpu_ms = 500});
  deadline.stop(1020, {.at_ms = 1020, .cpu_ms = 500});
  EXPECT_DOUBLE_EQ(deadline.timing(0).ms, 50);
  EXPECT_DOUBLE_EQ(charge(deadline), 50);
}

TEST(Deadline, AStarvedBotIsWaitedForButNotForEver) {
  Deadline deadline = turn(kMoveTime);
  deadline.add({.at_ms = 10'000, .awake_ms = 10'000, .runnable = 1});
  EXPECT_FALSE(deadline.missed());
  deadline.add({.at_ms = 12'000, .awake_ms = 12'000, .runnable = 1});
  EXPECT_TRUE(deadline.missed());
}

TEST(Deadline, StrictExcusesNothing) {
  Deadline deadline = turn({.ms = 100, .strict = true});
  deadline.stop(101, {.at_ms = 101, .cpu_ms = 1, .awake_ms = 101});
  EXPECT_TRUE(deadline.missed());
  EXPECT_DOUBLE_EQ(charge(deadline), 101);
}

}  // namespace
}  // namespace vmakni
