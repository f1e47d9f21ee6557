#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "protocol/error.hpp"
#include "protocol/games/doudizhu/deal.hpp"
#include "protocol/games/doudizhu/game.hpp"
#include "tests/support/data.hpp"

namespace vmakni::doudizhu {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

const std::string kWholeDeal =
    "hands=3345567899TJQKA22,34467788TTJJQKA2B,3455668TJQQKKAA2R extra=799 ";

std::unique_ptr<Game> game_after(const std::string& setup, const std::string& moves = "") {
  const GameType type = game_type();
  auto game = type.start(type.complete(Fields::parse(setup), nullptr));
  for (const std::string& move : words(moves)) game->play(move);
  return game;
}

auto refused_with(const std::string& text) { return ThrowsMessage<InputError>(HasSubstr(text)); }

/// Width, length and kicker width, as in "321"; chains without kickers are taken together.
std::map<std::string, int> count_by_category(Rules rules) {
  std::map<std::string, int> counts;
  std::set<Cards> distinct;
  for (const Combo& move : legal_moves(kDeck, {}, rules)) {
    EXPECT_TRUE(distinct.insert(move.cards).second) << combo_text(move) << " has two readings";
    const std::string length =
        move.length > 1 && !move.kicker_width ? "n" : std::to_string(move.length);
    ++counts[std::to_string(move.width) + length + std::to_string(move.kicker_width)];
  }
  counts["with the pass"] = distinct.size() + 1;
  return counts;
}

TEST(DoudizhuCombos, BothRuleSetsHaveTheirPublishedActions) {
  std::map<std::string, int> douzero = {{"110", 15},  {"210", 13},  {"310", 13},   {"410", 13 + 1},
                                        {"311", 182}, {"312", 156}, {"1n0", 36},   {"2n0", 52},
                                        {"3n0", 45},  {"322", 605}, {"332", 1200}, {"342", 1134},
                                        {"412", 858}};
  auto botzone = douzero;
  douzero.insert({{"321", 968},
                  {"331", 3282},
                  {"341", 7184},
                  {"351", 10388},
                  {"411", 1326},
                  {"with the pass", 27472}});
  botzone.insert({{"321", 858},
                  {"331", 2200},
                  {"341", 2970},
                  {"351", 2016},
                  {"411", 1183},
                  {"4n0", 38},
                  {"421", 7865},
                  {"431", 9240},
                  {"422", 3630},
                  {"with the pass", 34324}});
  EXPECT_EQ(count_by_category(Rules::kDouZero), douzero);
  EXPECT_EQ(count_by_category(Rules::kBotzone), botzone);

  std::set<Cards> either = {0};
  for (const Rules rules : {Rules::kDouZero, Rules::kBotzone}) {
    for (const Combo& move : legal_moves(kDeck, {}, rules)) either.insert(move.cards);
  }
  EXPECT_EQ(27472 + 34324 - either.size(), 12655U);
}

TEST(DoudizhuCombos, LegalMovesAreRlcards) {
  const auto rows = test::read_table("tests/data/doudizhu/legal_moves.tsv");
  ASSERT_EQ(rows.size(), 400U);
  for (const auto& row : rows) {
    // Seat 0 has the hand. Seat 2 leads the move to beat, and keeps a card so that play goes on.
    const bool leads = row.at("to_beat") == "-";
    const Cards hand = parse_cards(row.at("hand"));
    const Cards led = parse_cards(row.at("to_beat"));
    const Combo to_beat = classify(led, Rules::kDouZero);
    EXPECT_EQ(std::to_string(legal_moves(hand, to_beat, Rules::kDouZero).size()), row.at("count"));
    if (row.at("moves") == "*") continue;
    if (size(led) == kLargestHand) {
      std::vector<std::string> texts;
      for (const Combo& move : legal_moves(hand, to_beat, Rules::kDouZero))
        texts.push_back(combo_text(move));
      EXPECT_THAT(texts, testing::UnorderedElementsAreArray(words(row.at("moves"))));
      continue;
    }
    const Cards rest = kDeck - hand - led;
    const auto game =
        game_after("hands=" + row.at("hand") + "," + cards_text(card(lowest(rest))) + "," +
                       cards_text(led + card(highest(rest))) + " landlord=" + (leads ? "0" : "2"),
                   leads ? "" : row.at("to_beat"));
    EXPECT_EQ(join(game->legal(), " "), row.at("moves"))
        << row.at("hand") << " on " << row.at("to_beat");
  }
}

TEST(DoudizhuCombos, TheRuleSetsDifferOnKickersAndShuttles) {
  const auto check = [](const char* moves, bool douzero, bool botzone) {
    for (const std::string& move : words(moves)) {
      EXPECT_EQ(!classify(parse_cards(move), Rules::kDouZero).is_pass(), douzero) << move;
      EXPECT_EQ(!classify(parse_cards(move), Rules::kBotzone).is_pass(), botzone) << move;
    }
  };
  check("333344 33344455 333444555777 333444555222 QQQKKKAAA222", true, false);
  check("3333BR 333444BR 666777BR 33334444 333344445678 3333444455667788", false, true);
  check("34445555 33335555 3334446666 333BR AAA222 JQKA2 3456 3344", false, false);
  check(
      "33334455 55 AAAA 45678 3456789TJQKA 334455 777888 3 444 9AAA 77AAA 445566778899 "
      "444555666777 36777888 334445556667788 79AAAA 33559999",
      true, true);
  EXPECT_TRUE(
      classify(parse_cards("555666777888"), Rules::kDouZero).same_shape(make_combo(3, 0, 4)));
}

TEST(DoudizhuCombos, OnlyAHigherBodyOrABombWins) {
  const auto beats = [](const char* move, const char* other) {
    return parse_combo(move, Rules::kDouZero).beats(parse_combo(other, Rules::kDouZero));
  };
  EXPECT_FALSE(beats("22", "22"));
  EXPECT_TRUE(beats("8888", "QQ"));
  EXPECT_FALSE(beats("22", "8888"));
  EXPECT_TRUE(beats("BR", "34567"));
  EXPECT_TRUE(beats("BR", "2222"));
  EXPECT_FALSE(beats("2222", "BR"));
  EXPECT_TRUE(beats("3333", "AAAA45"));
  EXPECT_FALSE(beats("AAAA45", "3333"));
  EXPECT_FALSE(beats("456789", "34567"));
  EXPECT_TRUE(beats("666777888JQK", "333444555222"));
  EXPECT_FALSE(beats("444555666222", "3777888999JQ"));
  EXPECT_FALSE(beats("777888999TTT", "333444555JQK"));
}

TEST(DoudizhuGame, ASeedDealsTheSameCardsForGood) {
  Random dealer(1);
  EXPECT_EQ(game_type().complete({}, &dealer).wire_text(),
            " rules=douzero hands=335779TTJJJQKKAAB,3446688999TJQQQ2R,345556788TKKAA222 extra=467");
}

TEST(DoudizhuGame, CardsAreReadAsPeopleWriteThem) {
  EXPECT_EQ(
      game_type().complete({{"hands", "q10j, 3 ,rb"}, {"landlord", "1"}}, nullptr).get("hands"),
      "TJQ,3,BR");
  const auto game = game_after("hands=3334K,5,6 landlord=0");
  EXPECT_EQ(game->play("k333"), "333K");
  EXPECT_EQ(game->play("PASS"), "pass");
}

TEST(DoudizhuGame, AnImpossibleDealIsNamed) {
  const auto starting = [](const std::string& setup) { return [=] { game_after(setup); }; };
  EXPECT_THAT(starting("hands=3X,4,5 landlord=0"), refused_with("'X'"));
  EXPECT_THAT(starting("hands=333,33,5 landlord=0"), refused_with("too many of the card 3"));
  EXPECT_THAT(starting("hands=3,RR,5 landlord=0"), refused_with("seat 1: too many of the card R"));
  EXPECT_THAT(starting("hands=" + std::string(100, '7') + ",4,5 landlord=0"),
              refused_with("card 7"));
  EXPECT_THAT(starting("hands=3,,5 landlord=0"), refused_with("seat 1"));
  EXPECT_THAT(starting("hands=3,4 landlord=0"), refused_with("must be three"));
  EXPECT_THAT(starting("hands=3,4,5 extra=678"), refused_with("must have 17"));
  EXPECT_THAT(starting("hands=3,4,5 landlord=3"), refused_with("landlord"));
  EXPECT_THAT(starting("hands=3,4,5"), refused_with("either extra"));
  EXPECT_THAT(starting(kWholeDeal + "landlord=1"), refused_with("either extra"));
  EXPECT_THAT(starting(""), refused_with("give hands"));
  EXPECT_THAT(starting(kWholeDeal + "rules=poker"), refused_with("botzone"));
}

TEST(DoudizhuGame, AnImpossibleMoveIsNamedAndChangesNothing) {
  const auto game = game_after("hands=3355K,4467,89 landlord=0");
  const auto playing = [&](const std::string& move) { return [&game, move] { game->play(move); }; };
  EXPECT_THAT(playing("pass"), refused_with("may not pass"));
  game->play("55");
  const std::string before = game->view(kSpectator);
  EXPECT_THAT(playing("44"), refused_with("44 does not beat 55"));
  EXPECT_THAT(playing("67"), refused_with("67 is no combination"));
  EXPECT_THAT(playing("77"), refused_with("lacks 7"));
  EXPECT_THAT(playing("Z"), refused_with("'Z'"));
  EXPECT_THAT(playing(""), refused_with("some cards, or pass"));
  EXPECT_THAT(playing("bid1"), refused_with("no bidding"));
  EXPECT_EQ(game->view(kSpectator), before);
  EXPECT_THAT([] { game_after("hands=3,4,5 landlord=0", "3 4"); }, refused_with("over"));
}

TEST(DoudizhuGame, TwoPassesReturnTheLeadButOneBarsNobody) {
  const auto game = game_after("hands=359,4K,67 landlord=0", "3 pass 6 9");
  EXPECT_THAT(game->legal(), ElementsAre("pass", "K"));
  game->play("pass");
  game->play("pass");
  EXPECT_THAT(game->legal(), ElementsAre("5"));
  EXPECT_EQ(game->view(1),
            "hands=?,4K,? counts=1,2,1 landlord=0 stake=1 extra=- last=- last_seat=-");
  EXPECT_EQ(game_after("hands=359,4K,67 landlord=0")->perft(2), 3U + 2 + 2);
}

TEST(DoudizhuGame, TheHighestBidderIsShownOnceAsLandlord) {
  const auto shown = [](const std::string& moves) {
    return game_after(kWholeDeal + "rules=botzone", moves)->shown().wire_text();
  };
  EXPECT_EQ(shown("bid1 bid2"), "");
  EXPECT_EQ(shown("bid1 bid2 bid0"), " landlord=1 stake=2 extra=799");
  EXPECT_EQ(shown("bid0 bid3"), " landlord=1 stake=3 extra=799");
  EXPECT_EQ(shown("bid0 bid0 bid0"), " landlord=0 stake=1 extra=799");
  EXPECT_EQ(shown("bid3 3"), "");
  EXPECT_THAT([&] { shown("bid2 bid2"); }, refused_with("bid0, bid3"));
  EXPECT_EQ(game_after(kWholeDeal)->shown().wire_text(), " landlord=0 stake=1 extra=799");

  const auto game = game_after(kWholeDeal + "rules=botzone", "bid0 bid0");
  EXPECT_EQ(game->role(2), "");
  EXPECT_EQ(
      game->view(2),
      "hands=?,?,3455668TJQQKKAA2R counts=17,17,17 landlord=- stake=1 extra=? last=- last_seat=-");
  game->play("bid1");
  EXPECT_EQ(game->to_move(), 2);
  EXPECT_EQ(game->role(2) + " " + game->role(0), "landlord peasant");
  EXPECT_EQ(game->side(0), game->side(1));
  EXPECT_NE(game->side(0), game->side(2));
  EXPECT_THAT(game->view(0), HasSubstr("counts=17,17,20 landlord=2 stake=1 extra=799"));
}

TEST(DoudizhuGame, BombsDoubleTheStakeAndOnBotzoneSpringsDoToo) {
  const auto points = [](const std::string& setup, const std::string& moves) {
    return game_after(setup + " landlord=0", moves)->points();
  };
  EXPECT_THAT(points("hands=3BR,4,5", "BR pass pass 3"), ElementsAre(4, -2, -2));
  EXPECT_THAT(points("hands=3BR,4,5 rules=botzone", "BR pass pass 3"), ElementsAre(8, -4, -4));
  EXPECT_THAT(points("hands=3K,45,6 rules=botzone", "3 4 pass K"), ElementsAre(2, -1, -1));
  EXPECT_THAT(points("hands=3K,4444,5", "3 4444"), ElementsAre(-4, 2, 2));
  EXPECT_THAT(points("hands=3K,4444,5 rules=botzone", "3 4444"), ElementsAre(-8, 4, 4));
  EXPECT_THAT(points("hands=35K,46,7 rules=botzone", "3 4 pass 5 6"), ElementsAre(-2, 1, 1));
  EXPECT_THAT(points("hands=333345,6,7", "333345"), ElementsAre(2, -1, -1));
  EXPECT_THAT(points("hands=33334444,6,7 rules=botzone", "33334444"), ElementsAre(4, -2, -2));
}

TEST(DoudizhuGame, AFaultLosesTheStakeReached) {
  const auto game = game_after("hands=3BR,4,5 landlord=0", "BR");
  EXPECT_THAT(game->points_after_fault(0), ElementsAre(-4, 2, 2));
  EXPECT_THAT(game->points_after_fault(1), ElementsAre(4, -2, -2));
  EXPECT_THAT(game_after(kWholeDeal + "rules=botzone", "bid2")->points_after_fault(1),
              ElementsAre(2, -4, 2));
}

/// All that a judge can send `seat` at this point.
std::string told(const Game& game, int seat) {
  return game.setup_for(seat).wire_text() + game.shown().wire_text() + game.view(seat) +
         game.role(seat) + std::to_string(game.to_move()) +
         (game.to_move() == seat ? join(game.legal(), " ") : "");
}

TEST(DoudizhuGame, ExchangingHiddenCardsChangesNothingThatASeatIsTold) {
  const GameType type = game_type();
  Random random(6);
  int compared = 0;
  for (int round = 0; round < 300; ++round) {
    Fields setup = type.complete({{"rules", round % 2 ? "botzone" : "douzero"}}, &random);
    const auto game = type.start(setup);
    const int seat = random.below(kSeats);
    auto hands = split(setup.get("hands"), ',');
    for (int swaps = 1 + random.below(3); swaps > 0; --swaps) {
      char& one = hands[(seat + 1) % kSeats][random.below(kDealtCards)];
      std::swap(one, hands[(seat + 2) % kSeats][random.below(kDealtCards)]);
    }
    setup.set("hands", join(hands, ","));
    const auto twin = type.start(type.complete(setup, nullptr));
    // The games part when a move needs an exchanged card.
    for (bool alike = true; alike; ++compared) {
      ASSERT_EQ(told(*game, seat), told(*twin, seat));
      if (game->over()) break;
      const auto moves = game->legal();
      const std::string move = game->play(moves[random.below(moves.size())]);
      alike = testing::Value(twin->legal(), testing::Contains(move));
      if (alike) twin->play(move);
    }
  }
  EXPECT_GT(compared, 5000);
}

}  // namespace
}  // namespace vmakni::doudizhu
