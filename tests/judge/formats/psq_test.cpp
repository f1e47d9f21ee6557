#include "judge/formats/psq.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <sstream>

#include "tests/judge/formats/files.hpp"
#include "tests/support/data.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/games.hpp"

namespace vmakni::gomoku {
namespace {

using test::error_of;
using testing::HasSubstr;

constexpr const char* kRecord =
    "Piskvorky 20x20, 11:11, 0\r\n1,20,0\r\n9,7,125\r\nA.zip\r\nB.zip\r\n-1\r\n2,Renju\r\n";

TEST(Psq, ARecordIsReadAndWrittenBackAsItWas) {
  const Psq game = parse_psq(kRecord);
  ASSERT_EQ(game.moves.size(), 2);
  EXPECT_EQ(game.moves[0].move, "0,19");
  EXPECT_EQ(game.moves[1].ms, 125);
  EXPECT_EQ(game.black, "A.zip");
  EXPECT_EQ(likely_rule(game), "renju");
  EXPECT_EQ(write_psq(game), kRecord);
}

TEST(Psq, RecordsSavedOtherwiseReadAlike) {
  const Psq by_hand = parse_psq("\xEF\xBB\xBFpiskvorky 15X15, 0:0, 0\n\n8, 8\n9,7\n0\n");
  ASSERT_EQ(by_hand.moves.size(), 2);
  EXPECT_EQ(by_hand.moves[0].move, "7,7");
  EXPECT_EQ(by_hand.black, "");
  EXPECT_EQ(parse_psq("Piskvorky 15x15, 11:11, 1\r8,8,0\rA\rB\r0\r").black, "B");
}

TEST(Psq, ANameCannotPassForAMoveOrBreakALine) {
  const Psq back = parse_psq(write_psq({15, {{"7,7"}}, "3,4", "a\nb", {}, ""}));
  EXPECT_EQ(back.moves.size(), 1);
  EXPECT_EQ(back.black, "#3,4");
  EXPECT_EQ(back.white, "a\\x0ab");
}

TEST(Psq, BadRecordsNameTheLine) {
  const auto error = [](const std::string& text) { return error_of([&] { parse_psq(text); }); };
  const std::string header = "Piskvorky 15x15, 11:11, 0\n";
  EXPECT_THAT(error(""), HasSubstr("empty"));
  EXPECT_THAT(error("8,8,0\n"), HasSubstr("line 1: '8,8,0' is no header"));
  EXPECT_THAT(error("Piskvorky 15x20, 11:11, 0\n"), HasSubstr("square"));
  EXPECT_THAT(error(header + "0,3,0\n"), HasSubstr("line 2: 0,3 is off the board"));
  EXPECT_THAT(error(header + "8,8\n8,8\n"), HasSubstr("line 3: 8,8 is played a second time"));
  EXPECT_THAT(error(header + "8,8\n8,x\n9,9\n"), HasSubstr("line 4: a move follows '8,x'"));
}

TEST(Psq, TheOpeningsFirstStoneMayHaveATime) {
  const auto opening = [](const std::string& moves) {
    return std::ranges::count(test::result_in("Piskvorky 15x15, 11:11, 0\n" + moves).moves, true,
                              &PlayedMove::opening);
  };
  EXPECT_EQ(opening("8,8,6\n9,9,0\n7,9,0\n9,7,2100\n9,8,0"), 3);
  EXPECT_EQ(opening("8,8,0\n9,9,0\n7,9,5"), 2);
  EXPECT_EQ(opening("8,8,6\n9,9,7\n7,9,0\n9,7,5"), 0);
  EXPECT_EQ(opening("8,8,4000\n9,9,0\n7,9,5"), 0);
}

TEST(Psq, AFiveThatIsClosedAtBothEndsWinsNothingInCaro) {
  const std::string five =
      "Piskvorky 15x15, 11:11, 0\n5,8\n4,8\n6,8\n10,8\n7,8\n1,1\n8,8\n1,3\n9,8\n";
  const GameResult game = test::result_in(five + "a\nb\n-1\n0,Caro\n");
  EXPECT_EQ(game.setup.get("rule"), "caro");
  EXPECT_EQ(game.reason, kAdjudicated);
  EXPECT_EQ(game.points[0], 0.5);
  EXPECT_EQ(test::result_in(five + "1,5\n").setup.get("rule"), "caro");
  EXPECT_EQ(test::result_in(five + "a\nb\n-1\n2,Gomoku cup\n").reason, "five");
  EXPECT_THAT(error_of([&] { test::result_in(five + "a\nb\n-1\n0,Pente\n"); }),
              HasSubstr("'Pente' is not one of ours"));
}

TEST(Psq, GomocupGamesReplayToTheirResults) {
  SKIP_WITHOUT_PUBLIC_DATA();
  const std::map<std::string, double> black_points = {{"black", 1}, {"draw", 0.5}, {"white", 0}};
  for (const auto& row : test::read_table(test::public_data("gomoku/games/results.tsv"))) {
    SCOPED_TRACE(row.at("file"));
    std::stringstream text;
    text << std::ifstream(test::public_data("gomoku/games/" + row.at("file"))).rdbuf();
    const Psq record = parse_psq(text.str());
    EXPECT_EQ(likely_rule(record), row.at("rule"));
    EXPECT_EQ(std::to_string(record.moves.size()), row.at("plies"));
    EXPECT_EQ(black_points_from_name(row.at("file")), black_points.at(row.at("result")));

    const auto game =
        test::game_after("gomoku", {{"rule", row.at("rule")}, {"size", row.at("size")}});
    for (const PsqMove& played : record.moves) game->play(played.move);
    // The one game with no five stops before Black's foul block, which Gomocup leaves out.
    if (row.at("ending").starts_with("no five")) game->play("13,4");
    ASSERT_TRUE(game->over());
    EXPECT_EQ(game->points()[0], black_points.at(row.at("result")));
  }
}

}  // namespace
}  // namespace vmakni::gomoku
