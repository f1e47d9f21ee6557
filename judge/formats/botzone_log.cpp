// A log alternates between the site's judge, {"output":{"command","content","display"}}, and the
// bots, {"0":{"response","verdict","time","debug"}}.

#include "judge/formats/botzone_log.hpp"

#include <algorithm>

#include "protocol/error.hpp"
#include "protocol/text.hpp"
#include "protocol/wire/botzone.hpp"

namespace vmakni {
namespace {

constexpr std::string_view kPageLogVariable = "_rawLogJSON";

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// The site keeps some values as strings of JSON.
JsonValue unwrapped(const JsonValue& value) {
  const bool wrapped = value.kind == JsonValue::Kind::kString && !value.text.empty();
  return wrapped ? JsonValue::parse(value.text) : value;
}

/// The JSON in `variable = ...;` in a page's script; null if there is none.
JsonValue page_variable(std::string_view page, std::string_view variable) {
  for (auto at = page.find(variable); at != std::string_view::npos; at = page.find(variable)) {
    page = trim(page.substr(at + variable.size()));
    if (page.substr(0, 1) != "=") continue;
    std::size_t end = 1;
    for (bool in_string = false; end < page.size() && (in_string || page[end] != ';'); ++end) {
      if (page[end] == '"') in_string = !in_string;
      if (page[end] == '\\') ++end;
    }
    return unwrapped(JsonValue::parse(page.substr(1, end - 1)));
  }
  return {};
}

std::string fault_kind(const std::string& verdict) {
  if (verdict == "TLE") return "timeout";
  if (verdict == "MLE") return "memory";
  return verdict == "NJ" || verdict == "OLE" ? "protocol" : "crash";
}

class LogReader {
 public:
  LogReader(const JsonValue& log, const JsonValue& players) : entries_(log.items) {
    if (!log.is_list() || entries_.empty()) {
      throw InputError("a Botzone log is a list of entries, alone or under the key \"log\"");
    }
    in_context("log entry 1", [&] { read_setup(entries_[0]["output"]); });
    result_.names.resize(cards() ? 3 : 2);
    for (std::size_t seat = 0; seat < result_.names.size(); ++seat) {
      std::string& name = result_.names[seat];
      if (seat < players.items.size()) {
        const JsonValue& player = players.items[seat];
        name = player.text + player[player["name"].is_null() ? "bot" : "name"].text;
      }
      if (name.empty()) name = "seat " + std::to_string(seat);
    }
  }

  BotzoneLog read(const std::string& game_name) {
    if (!cards() && contains(lower(game_name), "renju"))
      result_.position.setup.set("rule", "renju");
    game_ = first_position(result_.position);
    const JsonValue none;
    for (std::size_t i = 1; i < entries_.size(); i += 2) {
      const JsonValue& ruling = i + 1 < entries_.size() ? entries_[i + 1]["output"] : none;
      in_context("log entry " + std::to_string(i + 1), [&] { read_turn(entries_[i], ruling); });
    }
    // A log need not name its game, but only a Renju foul loses on Black's own legal move.
    const bool black_moved_last = !cards() && result_.turns.size() % 2 == 1;
    if (black_moved_last && !result_.fault && !result_.scores.empty() &&
        result_.scores[0] < result_.scores[1]) {
      result_.position.setup.set("rule", "renju");
      play_moves(*first_position(result_.position), result_.position.moves);
    }
    return result_;
  }

 private:
  bool cards() const { return result_.position.game == "doudizhu"; }

  void read_setup(const JsonValue& output) {
    const JsonValue& request = output["content"]["0"];
    if (request.keys.size() == 2 && request["x"].text == "-1" && request["y"].text == "-1") {
      result_.position = {"gomoku", {{"rule", "freestyle"}, {"size", "15"}}, {}};
      return;
    }
    if (!request["bid"].is_list()) {
      throw InputError("not a match of Gomoku, Renju-Official or FightTheLandlord2");
    }
    const JsonValue& deal = output[output["initdata"].is_object() ? "initdata" : "display"];
    std::vector<std::string> hands;
    for (const JsonValue& hand : deal["allocation"].items) {
      hands.push_back(botzone::ranks_text(botzone::card_ids(hand, "a hand")));
    }
    const auto extra = botzone::ranks_text(botzone::card_ids(deal["publiccard"], "publiccard"));
    const Fields setup = {{"rules", "botzone"}, {"hands", join(hands, ",")}, {"extra", extra}};
    result_.position = {"doudizhu", setup, {}};
  }

  void read_turn(const JsonValue& bots, const JsonValue& ruling) {
    if (game_->over()) throw InputError("the game is already over by our rules");
    const int seat = game_->to_move();
    const JsonValue& bot = bots[std::to_string(seat)];
    const bool finished = ruling["command"].text == "finish";
    for (std::size_t i = 0; finished && i < result_.names.size(); ++i) {
      result_.scores.push_back(to_real(ruling["content"][std::to_string(i)].text).value_or(0));
    }
    const std::string& verdict = bot["verdict"].text;
    const bool failed = !verdict.empty() && verdict != "OK";
    if (failed) blame(seat, fault_kind(verdict), "Botzone's verdict was " + verdict);

    if (cards()) return read_cards(bot, ruling["display"]);
    if (failed) return;
    try {
      play(botzone::point_text(bot[bot["response"].is_null() ? "content" : "response"]), bot);
    } catch (const InputError& error) {
      if (!finished) throw;
      blame(seat, "illegal", error.what());
    }
  }

  /// The judge's display has the move that counted, which for a failed seat is not the bot's.
  void read_cards(const JsonValue& bot, const JsonValue& display) {
    const auto seat = static_cast<std::size_t>(game_->to_move());
    const auto& errors = display["errored"].items;
    if (seat < errors.size() && errors[seat].kind == JsonValue::Kind::kString &&
        !errors[seat].text.empty()) {
      blame(game_->to_move(), "illegal", errors[seat].text);
    }
    const auto& bids = display["bid"].items;
    const std::size_t done = result_.turns.size();
    if (display["event"].is_object()) {
      play(botzone::ranks_text(botzone::card_ids(display["event"]["action"], "a play")), bot);
    } else if (done < bids.size()) {
      play("bid" + bids[done].text, bot);
    }
  }

  void play(const std::string& move, const JsonValue& bot) {
    const int seat = game_->to_move();
    result_.position.moves.push_back(in_context(quote(move), [&] { return game_->play(move); }));
    const JsonValue& debug = bot["debug"];
    result_.turns.push_back({seat, to_real(bot["time"].text).value_or(0),
                             debug.items.empty() ? debug.text : debug.dump()});
  }

  void blame(int seat, const std::string& kind, const std::string& detail) {
    if (result_.fault) return;
    result_.fault = BotzoneFault{seat, kind, detail, static_cast<int>(result_.turns.size())};
  }

  const std::vector<JsonValue>& entries_;
  std::unique_ptr<Game> game_;
  BotzoneLog result_;
};

}  // namespace

bool is_botzone_log(std::string_view text) {
  text = trim(text);
  if (text.substr(0, 1) == "<") return contains(text, kPageLogVariable);
  // One of our records could quote these words, but only after a first line that names its format.
  const std::string_view start = text.substr(0, 1 << 16);
  return contains(start, "\"output\"") && contains(start, "\"command\"") &&
         !contains(start.substr(0, start.find('\n')), "\"vmakni\"");
}

BotzoneLog read_botzone_log(std::string_view text) {
  constexpr std::size_t kLongest = 16 << 20;
  if (text.size() > kLongest) throw InputError("one Botzone match may have at most 16 MB");
  if (trim(text).substr(0, 1) == "<") {
    const JsonValue log = page_variable(text, kPageLogVariable);
    return LogReader(log, page_variable(text, "playerNames")).read("");
  }
  const JsonValue match = JsonValue::parse(text);
  const JsonValue log =
      match.is_object() ? unwrapped(match[match["log"].is_null() ? "logs" : "log"]) : match;
  return LogReader(log, match["players"]).read(match["game"].text + match["game"]["name"].text);
}

std::vector<BotzoneLog> read_botzone_logs(std::string_view text) {
  const std::string_view first = trim(trim(text).substr(0, trim(text).find('\n')));
  const bool one_a_line = first.size() > 1 && first.front() == '{' && first.back() == '}';
  if (!one_a_line) return {read_botzone_log(text)};
  std::vector<BotzoneLog> logs;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (trim(line).empty()) continue;
    logs.push_back(
        in_context("line " + std::to_string(number), [&] { return read_botzone_log(line); }));
  }
  return logs;
}

}  // namespace vmakni
