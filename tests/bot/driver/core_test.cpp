#include <gmock/gmock.h>

#include <sstream>

#include "bot/cli/player_list.hpp"
#include "bot/loops/loops.hpp"
#include "protocol/error.hpp"
#include "protocol/random.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

std::string line_protocol_answers(const std::string& input) {
  std::istringstream in(input);
  std::ostringstream out;
  run_line_protocol(rosters(), "six", in, out);
  return out.str();
}

TEST(LineLoop, IgnoresWhatItDoesNotKnowAndStopsAtQuit) {
  EXPECT_EQ(line_protocol_answers("hello 2\r\n\r\nweather fine\nNEW  insert 1 5 deal=AB colour=x\n"
                                  "played 0 3\ngo 100 mood=calm\nend 0 0\nquit\nhello 1\n"),
            "ready name=six\nready\nmove 6\n");
}

TEST(LineLoop, NamesTheLineThatItCannotFollow) {
  for (const char* bad : {"played 0 16", "go soon", "new insert 0 1 deal=E", "new go 0 1"}) {
    EXPECT_THAT([&] { line_protocol_answers(std::string("new insert 0 1 deal=AB\n") + bad); },
                testing::ThrowsMessage<InputError>(testing::StartsWith("input line 2")));
  }
}

TEST(Settings, TakeAnySpellingAndRefuseBadValues) {
  const std::vector<Setting> declared = {Setting::real("k", 0.5, 0, 9, ""),
                                         Setting::flag("log", false, ""),
                                         Setting::integer("moves", 6, 1, 15, "").list("6")};
  const Settings settings(declared, " LOG = True , moves=1+2");
  EXPECT_EQ(settings.real("k"), 0.5);
  EXPECT_TRUE(settings.flag("log"));
  EXPECT_THAT(settings.list("moves"), testing::ElementsAre("1", "2"));
  for (const char* bad : {"k", "k=10", "k=nan", "q=1", "moves=1+16", "log=maybe"}) {
    EXPECT_THROW(Settings(declared, bad), InputError) << bad;
  }
}

TEST(Budget, ANodeLimitStopsAtExactlyThatNode) {
  Allowance allowance;
  allowance.nodes = 12345;
  Budget budget(allowance);
  int granted = 0;
  while (budget.spend()) ++granted;
  EXPECT_EQ(granted, 12345);
  EXPECT_FALSE(budget.spend());
}

TEST(Budget, TheMarginIsLeftUnused) {
  Allowance allowance;
  allowance.deadline_ms = 100'000;
  allowance.start -= std::chrono::seconds(60);
  EXPECT_TRUE(Budget(allowance, {1000, 0, 30}).spend());
  EXPECT_FALSE(Budget(allowance, {40'000, 0, 30}).spend());
  EXPECT_FALSE(Budget(allowance, {0, 50'000, 30}).spend());
}

TEST(Text, PrintableKeepsLettersAndEscapesTheRest) {
  EXPECT_EQ(printable("ВМЪКНИ 斗地主"), "ВМЪКНИ 斗地主");
  EXPECT_EQ(printable("\x1b[2J\xc2\x9b\xff\xed\xa0\x80"), R"(\x1b[2J\xc2\x9b\xff\xed\xa0\x80)");
}

TEST(Random, IsSplitMix64ForGood) { EXPECT_EQ(Random(0).next(), 0xe220a8397b1dcdafULL); }

}  // namespace
}  // namespace vmakni
