// The judge's side of Gomocup, UCI and Botzone, against scripted bots; and Botzone's match logs.

#include "judge/dialects/dialects.hpp"

#include <gmock/gmock.h>

#include <deque>
#include <fstream>
#include <set>
#include <sstream>

#include "judge/dialects/botzone_seat.hpp"
#include "judge/formats/botzone_log.hpp"
#include "protocol/error.hpp"
#include "protocol/games/position.hpp"
#include "protocol/text.hpp"
#include "protocol/wire/botzone.hpp"

namespace vmakni::foreign_test {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;
using testing::ThrowsMessage;

struct NoAnswer {};

/// A bot that says what the test has queued. An empty line is a silence.
class Script : public Channel {
 public:
  Script(const std::string& protocol, const Position& position, const Fields& options = {})
      : dialect(make_dialect(protocol, position.game, options)), game(first_position(position)) {
    start.game = position.game;
    start.limits.move_time_ms = 100;
  }

  void send(std::string_view line) override { sent_ += std::string(line) + "\n"; }
  std::string_view receive() override {
    const auto line = receive_optional(0);
    if (!line) throw NoAnswer();
    return *line;
  }
  std::optional<std::string_view> receive_optional(double /*patience_ms*/) override {
    if (answers.empty()) return std::nullopt;
    line_ = answers.front();
    answers.pop_front();
    return line_.empty() ? std::nullopt : std::optional<std::string_view>(line_);
  }
  void ignore(std::string_view line) override { ignored.emplace_back(line); }
  void restart() override { send("(restart)"); }
  void close_input() override { send("(close)"); }

  std::string greet(std::deque<std::string> lines = {}) {
    answers = std::move(lines);
    return dialect->greet(*this);
  }
  void begin(int seat, std::deque<std::string> lines = {}) {
    answers = std::move(lines);
    start.seat = seat;
    start.setup = game->setup_for(seat);
    dialect->begin(*this, start);
  }
  void play(const std::string& moves) {
    for (const std::string& move : words(moves)) {
      const int seat = game->to_move();
      dialect->played(seat, game->play(move));
    }
  }
  MoveReply ask(std::deque<std::string> lines, int deadline = 100, std::vector<int> clocks = {}) {
    answers = std::move(lines);
    sent_.clear();
    return dialect->ask(*this, {*game, deadline, std::move(clocks)});
  }
  std::string sent() { return std::exchange(sent_, ""); }

  std::unique_ptr<Dialect> dialect;
  std::unique_ptr<Game> game;
  GameStart start;
  std::deque<std::string> answers;
  std::vector<std::string> ignored;

 private:
  std::string line_;
  std::string sent_;
};

Position gomoku(const Fields& setup = {}) { return {"gomoku", setup, {}}; }

template <class Work>
std::string refusal(Work work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "nothing was refused";
}

TEST(ForeignDialect, RefusesAProtocolThatDoesNotSuitTheGame) {
  EXPECT_THAT(refusal([] { make_dialect("uci", "gomoku", {}); }), HasSubstr("plays chess"));
  EXPECT_THROW(make_dialect("gomocup", "chess", {}), InputError);
  EXPECT_THROW(make_dialect("botzone", "insert", {}), InputError);
  EXPECT_THROW(make_dialect("botzone", "gomoku", {{"colour", "red"}}), InputError);
  EXPECT_THROW(make_dialect("uci", "chess", {{"Hash", "1\nquit"}}), InputError);
}

TEST(GomocupJudge, TellsRuleAndLimitsAndThenOnlyTheNewMove) {
  Script bot("gomocup", gomoku({{"rule", "renju"}, {"size", "9"}}), {{"timeout_turn", "80"}});
  EXPECT_EQ(bot.greet({"MESSAGE loading", R"(name="Brain 2", version="1")"}), "Brain 2");
  bot.begin(0, {"DEBUG x", "ok"});
  EXPECT_EQ(bot.sent(),
            "ABOUT\nSTART 9\nINFO rule 4\nINFO timeout_match 0\nINFO max_memory 1073741824\n"
            "INFO game_type 1\nINFO timeout_turn 80\n");

  const MoveReply reply = bot.ask({"MESSAGE depth 3", "UNKNOWN info", "4 , 04"});
  EXPECT_EQ(bot.sent(), "INFO time_left 2147483647\nBEGIN\n");
  EXPECT_EQ(reply.move, "4,4");
  EXPECT_EQ(reply.info.get("text"), "depth 3");
  EXPECT_THAT(bot.ignored, ElementsAre("UNKNOWN info"));

  bot.play("4,4 5,5");
  EXPECT_EQ(bot.ask({"SUGGEST 3,3", "3,3"}).move, "3,3");
  EXPECT_THAT(bot.sent(), EndsWith("TURN 5,5\nPLAY 3,3\n"));
}

TEST(GomocupJudge, SendsPresetStonesAndOpeningsByOwner) {
  Script bot("gomocup", gomoku({{"stones", "7,7;8,8"}}));
  bot.start.limits = {};
  bot.start.limits.clock_ms = 5000;
  bot.begin(1, {"OK"});
  bot.play("6,6");
  bot.ask({"1,1"}, 4000);
  EXPECT_EQ(bot.sent(),
            "INFO timeout_turn 4000\nINFO time_left 4000\nBOARD\n7,7,2\n8,8,1\n6,6,2\nDONE\n");
}

TEST(GomocupJudge, ReportsAnErrorAsSuchAndSurvivesASilentAbout) {
  Script bot("gomocup", gomoku());
  EXPECT_EQ(bot.greet(), "");
  EXPECT_THAT(
      [&] {
        bot.begin(0, {R"(name="late")", "ERROR only size 20"});
      },
      ThrowsMessage<ProtocolViolation>(HasSubstr("START 15 with 'ERROR only size 20'")));
  EXPECT_TRUE(bot.ignored.empty());
  bot.begin(0, {"OK"});
  EXPECT_THROW(bot.ask({"ERROR no such rule"}), ProtocolViolation);
  EXPECT_THROW(bot.ask({"MESSAGE 7,7"}), NoAnswer);
}

TEST(UciJudge, SetsOptionsAndReadsTheBestLine) {
  Script bot("uci", {"chess", {}, {}}, {{"skill_level", "3"}});
  EXPECT_EQ(bot.greet({"A banner", "id name Fish 1", "option name Skill Level type spin", "uciok"}),
            "Fish 1");
  bot.begin(1, {"readyok"});
  EXPECT_EQ(bot.sent(), "uci\nsetoption name Skill Level value 3\nucinewgame\nisready\n");
  bot.play("e2e4");
  const MoveReply reply = bot.ask({"info depth 1 score mate 2 pv a7a6",
                                   "info depth 5 seldepth 9 score cp -20 nodes 77 pv e7e5 g1f3",
                                   "info depth 5 multipv 2 score cp -90 pv a7a6",
                                   "info depth 6 currmove a7a5", "bestmove e7e5 ponder g1f3"});
  EXPECT_EQ(bot.sent(), "position startpos moves e2e4\ngo movetime 88\n");
  EXPECT_EQ(reply.move, "e7e5");
  EXPECT_EQ(reply.info.wire_text(), " depth=5 value=-20 nodes=77 line=e7e5;g1f3");
}

TEST(UciJudge, SendsAFenAndBothClocks) {
  Script bot("uci", {"chess", {{"fen", "4k3/8/8/8/8/8/4P3/4K3_b_-_-_0_1"}}, {}});
  bot.start.limits.increment_ms = 10;
  bot.begin(1, {"readyok"});
  EXPECT_EQ(bot.ask({"info score mate -3", "bestmove e8e7"}, 700, {900, 700}).info.get("value"),
            "-29997");
  EXPECT_EQ(bot.sent(),
            "position fen 4k3/8/8/8/8/8/4P3/4K3 b - - 0 1\n"
            "go wtime 900 btime 700 winc 10 binc 10\n");
}

TEST(UciJudge, RefusesAnOptionThatTheEngineLacks) {
  Script bot("uci", {"chess", {}, {}}, {{"Hsh", "1"}});
  EXPECT_EQ(refusal([&] {
              bot.greet({"option name Hash type spin", "uciok"});
            }),
            "the engine has no option 'Hsh'; it has Hash");
}

TEST(BotzoneJudge, RestartsABotWithItsHistoryAndData) {
  Script bot("botzone", gomoku());
  bot.greet();
  bot.begin(0);
  const MoveReply reply = bot.ask({"{", R"("response":{"y":8,"x":7},"debug":"}{","data":"é\n"})"});
  EXPECT_EQ(reply.move, "7,8");
  EXPECT_EQ(reply.info.get("text"), "}{");
  EXPECT_THAT(bot.sent(), StartsWith(R"({"requests":[{"x":-1,"y":-1}],"responses":[],)"));

  bot.play("7,8 1,2");
  bot.ask({R"({"response":{"x":0,"y":0}})"});
  EXPECT_EQ(bot.sent(),
            "(restart)\n"
            R"({"requests":[{"x":-1,"y":-1},{"x":1,"y":2}],"responses":[{"x":7,"y":8}],)"
            R"("time_limit":0.1,"memory_limit":1024,"data":"é\u000a"})"
            "\n");
}

TEST(BotzoneJudge, SendsAKeptBotTheBareRequestUntilItLeavesOrTheGameEnds) {
  const std::string keep(botzone::kKeepRunning);
  Script bot("botzone", gomoku());
  bot.greet();
  bot.begin(0);
  bot.ask({R"({"response":{"x":7,"y":7}})", keep});
  bot.play("7,7 1,2");
  bot.ask({R"({"response":{"x":0,"y":0}})"});
  EXPECT_EQ(bot.sent(), "{\"x\":1,\"y\":2}\n");
  bot.play("0,0 1,3");
  bot.ask({R"({"response":{"x":0,"y":1}})" + keep});
  EXPECT_THAT(bot.sent(), StartsWith("(restart)\n{\"requests\""));

  bot.begin(0);
  bot.ask({R"({"response":{"x":7,"y":7}})"});
  EXPECT_THAT(bot.sent(), StartsWith("(restart)\n{\"requests\":[{\"x\":-1,\"y\":-1}],"));
}

TEST(BotzoneJudge, ClosesTheInputOfABotThatWaitsForItsEnd) {
  Script bot("botzone", gomoku());
  bot.greet();
  bot.begin(0);
  EXPECT_EQ(bot.ask({"", R"({"response":{"x":7,"y":7}})"}).move, "7,7");
  bot.play("7,7 1,2");
  bot.ask({R"({"response":{"x":0,"y":0}})"});
  EXPECT_THAT(bot.sent(), EndsWith("(close)\n"));
}

TEST(BotzoneJudge, SpeaksSimpleInteraction) {
  Script bot("botzone", gomoku(), {{"io", "simple"}});
  bot.greet();
  bot.begin(0);
  bot.play("7,7 1,2");
  EXPECT_EQ(bot.ask({"3  4"}).move, "3,4");
  EXPECT_EQ(bot.sent(), "2\n-1 -1\n7 7\n1 2\n(close)\n");
}

TEST(BotzoneJudge, TellsBrokenJsonFromAnIllegalMove) {
  Script bot("botzone", gomoku());
  bot.begin(0);
  EXPECT_THROW(bot.ask({"thinking..."}), ProtocolViolation);
  EXPECT_THROW(bot.game->play(bot.ask({R"({"response":"7,7"})"}).move), InputError);
}

TEST(BotzoneJudge, PassesAnOutsideGamesMessagesOnUnchanged) {
  Script bot("botzone", {"gomoku", {{"size", "5"}}, {}});
  bot.dialect = make_dialect("botzone", "outside", {});
  bot.start.game = "outside";
  bot.greet();
  bot.begin(0);
  const std::string move = bot.ask({R"({"response": ["up", 2]})"}).move;
  EXPECT_EQ(move, R"(["up",2])");
  bot.dialect->played(0, move);
  bot.dialect->played(1, "theirs");
  EXPECT_EQ(bot.ask({R"({"response":null})"}).move, "null");
  const std::string view = bot.game->view(0);
  EXPECT_THAT(bot.sent(), HasSubstr(view + "," + view + R"(],"responses":[["up",2]],)"));
}

TEST(BotzoneJudge, RefusesASetupThatTheSiteLacks) {
  EXPECT_THROW(Script("botzone", gomoku({{"size", "20"}})).begin(0), InputError);
  EXPECT_THROW(Script("botzone", gomoku({{"rule", "standard"}})).begin(0), InputError);
  const Position endgame = {"doudizhu", {{"hands", "3,4,5"}, {"landlord", "0"}}, {}};
  EXPECT_THAT(refusal([&] { Script("botzone", endgame).begin(0); }), HasSubstr("rules=botzone"));
}

std::string stored_log(const std::string& name) {
  std::stringstream text;
  text << std::ifstream("tests/data/botzone/" + name + ".json").rdbuf();
  return text.str();
}

/// A request with ranks in place of ids, since the suits are the judge's own choice.
std::string without_suits(const JsonValue& request) {
  std::string text;
  for (const char* key : {"bid", "landlord", "pos", "finalbid"}) text += request[key].dump() + " ";
  std::vector<JsonValue> lists = request["history"].items;
  lists.insert(lists.end(), {request["own"], request["publiccard"]});
  for (const JsonValue& list : lists) {
    text += (list.is_null() ? "-" : botzone::ranks_text(botzone::card_ids(list, "cards"))) + " ";
  }
  return text;
}

TEST(BotzoneJudge, AsksEachSeatWhatTheSitesOwnJudgeAskedWithEachCardIdOnce) {
  const JsonValue entries = JsonValue::parse(stored_log("doudizhu"))["log"];
  const Position position = read_botzone_log(stored_log("doudizhu")).position;
  for (int own = 0; own < 3; ++own) {
    const auto game = first_position(position);
    const auto seat = botzone::make_seat({"doudizhu", own, 0, game->setup_for(own), {}});
    std::multiset<int> ids;
    const auto note = [&](const JsonValue& list) {
      for (const JsonValue& id : list.items) ids.insert(id.integer(0, 53, "id"));
    };
    for (std::size_t i = 0; i < position.moves.size(); ++i) {
      if (game->to_move() == own) {
        const JsonValue request = JsonValue::parse(seat->request());
        const JsonValue& theirs = entries.items[2 * i]["output"]["content"][std::to_string(own)];
        EXPECT_EQ(without_suits(request), without_suits(theirs)) << "move " << i;
        for (const JsonValue& list : request["history"].items) note(list);
        note(JsonValue::parse(seat->own_move(position.moves[i])));
      } else {
        seat->other_move(game->to_move(), position.moves[i]);
      }
      game->play(position.moves[i]);
      seat->shown(game->shown());
    }
    EXPECT_GE(ids.size(), 20U);
    EXPECT_EQ(std::set<int>(ids.begin(), ids.end()).size(), ids.size());
  }
}

TEST(BotzoneJudge, HoldsABotToTheCardIdsThatItWasDealt) {
  const Fields setup = {
      {"rules", "botzone"}, {"hand", "33445566778899TTJ"}, {"counts", "17,17,17"}};
  const auto seat = botzone::make_seat({"doudizhu", 0, 0, setup, {}});
  EXPECT_EQ(seat->move_of(JsonValue::parse("3")), "bid3");
  seat->shown({{"landlord", "0"}, {"stake", "3"}, {"extra", "3BR"}});
  EXPECT_EQ(seat->move_of(JsonValue::parse("[2]")), "3");
  EXPECT_EQ(seat->own_move("3"), "[2]");
  EXPECT_EQ(refusal([&] { seat->move_of(JsonValue::parse("[1,2]")); }),
            "card id 2 is not in the hand");
  EXPECT_THAT(refusal([&] { seat->move_of(JsonValue::parse("[1,1]")); }), HasSubstr("twice"));
  EXPECT_THAT(refusal([&] { seat->move_of(JsonValue::parse("[54]")); }), HasSubstr("0 to 53"));
}

TEST(BotzoneLog, ReplaysToTheSitesOwnScores) {
  for (const char* name : {"doudizhu", "doudizhu-timeout"}) {
    const BotzoneLog log = read_botzone_log(stored_log(name));
    const auto game = first_position(log.position);
    play_moves(*game, log.position.moves);
    EXPECT_TRUE(game->over());
    EXPECT_EQ(game->points(), log.scores);
    EXPECT_EQ(log.turns.size(), log.position.moves.size());
    EXPECT_THAT(log.names, ElementsAre("bot 0", "bot 1", "bot 2"));
  }
  EXPECT_FALSE(read_botzone_log(stored_log("doudizhu")).fault);
  const BotzoneFault fault = read_botzone_log(stored_log("doudizhu-timeout")).fault.value();
  EXPECT_EQ(fault.kind, "timeout");
  EXPECT_EQ(fault.after_moves, 4);
}

/// A finished log of these points, whose last is answered by `scores`.
std::string gomoku_log(const std::string& moves, const std::string& scores) {
  std::string log = R"([{"output":{"command":"request","content":{"0":{"x":-1,"y":-1}}}})";
  const auto points = words(moves);
  for (std::size_t i = 0; i < points.size(); ++i) {
    log += ",{\"" + std::to_string(i % 2) + R"(":{"verdict":"OK","time":12,"response":)" +
           botzone::point_json(points[i]) + R"(}},{"output":{"command":)" +
           (i + 1 < points.size() ? R"("request"}})" : R"("finish","content":)" + scores + "}}");
  }
  return log + "]";
}

TEST(BotzoneLog, ReadsAListAnObjectASavedPageAndBulkLines) {
  const std::string list = gomoku_log("7,7 7,7", R"({"0":2,"1":0})");
  const std::string page =
      "<html><script>use(_rawLogJSON); playerNames = [{\"name\":\"\\u7532;\"}];" +
      (" var _rawLogJSON = " + json_string(list)) + ";</script>";
  for (const std::string& text : {list, "\xef\xbb\xbf{\"logs\":\r\n" + list + "}\r\n", page}) {
    EXPECT_TRUE(is_botzone_log(text));
    const BotzoneLog log = read_botzone_logs(text).at(0);
    EXPECT_THAT(log.position.moves, ElementsAre("7,7"));
    EXPECT_EQ(log.turns.at(0).ms, 12);
    EXPECT_EQ(log.fault.value().seat, 1);
    EXPECT_EQ(log.fault.value().kind, "illegal");
  }
  EXPECT_THAT(read_botzone_log(page).names, ElementsAre("甲;", "seat 1"));
  EXPECT_EQ(read_botzone_logs(stored_log("doudizhu") + "\r\n" + stored_log("doudizhu")).size(), 2U);
  EXPECT_FALSE(is_botzone_log(R"({"format":"vmakni","bots":["output","command"]})"));
}

TEST(BotzoneLog, KnowsRenjuByBlacksLossOnItsOwnMove) {
  const std::string double_three = "6,7 0,0 8,7 0,2 7,6 0,4 7,8 0,6 7,7";
  const BotzoneLog log = read_botzone_log(gomoku_log(double_three, R"({"0":0,"1":2})"));
  EXPECT_EQ(log.position.setup.get("rule"), "renju");
}

TEST(BotzoneLog, NamesWhatIsWrong) {
  EXPECT_THAT(refusal([] { read_botzone_log(R"([{"output":{"content":{"0":1}}}])"); }),
              StartsWith("log entry 1: not a match of Gomoku"));
  EXPECT_THAT(refusal([] { read_botzone_log(gomoku_log("7,7 -1,-1 8,8", "{}")); }),
              StartsWith("log entry 4: '-1,-1'"));
  EXPECT_THAT(refusal([] { read_botzone_logs(stored_log("doudizhu") + "{\"log\":[}"); }),
              StartsWith("line 2: not JSON"));
}

TEST(SmallJson, ReadsWhatItWrites) {
  const JsonValue value =
      JsonValue::parse(R"( {"a" : [1,-2.5e3,true,null], "b\"":"\ud83d\ude00\/\t"} )");
  EXPECT_EQ(value.dump(), R"({"a":[1,-2.5e3,true,null],"b\"":"😀/\u0009"})");
  EXPECT_EQ(JsonValue::parse(value.dump()).dump(), value.dump());
  EXPECT_TRUE(value["a"]["none"].is_null());
}

TEST(SmallJson, RefusesEveryCutAndDeepNesting) {
  const std::string text = R"({"a":[1,{"b":"\u00e9"}]})";
  for (std::size_t length = 0; length < text.size(); ++length) {
    EXPECT_THROW(JsonValue::parse(text.substr(0, length)), InputError) << length;
  }
  for (const char* bad : {"[1,]", "{1:2}", "1 2", "nul", "\"\\uZZZZ\""}) {
    EXPECT_THROW(JsonValue::parse(bad), InputError) << bad;
  }
  EXPECT_THAT(refusal([] { JsonValue::parse(std::string(100000, '[')); }), HasSubstr("64 levels"));
}

}  // namespace vmakni::foreign_test
