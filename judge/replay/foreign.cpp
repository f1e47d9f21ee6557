#include "judge/replay/foreign.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "judge/formats/botzone_log.hpp"
#include "judge/formats/psq.hpp"
#include "judge/replay/timeline.hpp"
#include "protocol/error.hpp"
#include "protocol/games/game_list.hpp"
#include "protocol/text.hpp"

namespace vmakni {
namespace {

/// Enters the names that are new. One that sits twice at a table becomes two bots.
std::vector<int> seat_names(Run& run, const std::vector<std::string>& names) {
  std::vector<int> seats;
  for (const std::string& name : names) {
    int bot = 0;
    const auto known = static_cast<int>(run.bots.size());
    while (bot < known && (run.bots[bot].name != name || std::ranges::count(seats, bot))) ++bot;
    if (bot == known) run.bots.push_back({name, "", "", {}});
    seats.push_back(bot);
  }
  return seats;
}

void add_move(GameResult& result, Game& game, const std::string& text, double ms) {
  PlayedMove move;
  move.seat = game.to_move();
  move.move = game.play(text);
  move.ms = ms;
  result.moves.push_back(move);
}

void settle_or_leave_open(const Game& game, GameResult& result) {
  if (game.over() || result.fault) return settle(game, result);
  result.points.assign(result.seats.size(), 0);
  result.ranks.assign(result.seats.size(), 0);
  result.reason = kUnfinished;
}

/// The format does not mark the opening, but writes its stones with no time.
void mark_untimed_opening(std::vector<PlayedMove>& moves) {
  const auto timed = std::ranges::find_if(moves, [](const auto& move) { return move.ms > 0; });
  if (timed == moves.end()) return;
  for (auto move = moves.begin(); move != timed; ++move) move->opening = true;
}

Fault botzone_fault(const BotzoneLog& log, const BotzoneFault& fault) {
  const std::size_t later_moves = log.turns.size() - fault.after_moves;
  const std::string note =
      later_moves ? fmt::format("; the site played on for {} moves", later_moves) : "";
  return {fault.seat, parse_fault_kind(fault.kind), fault.detail + note, ""};
}

/// The site's scores have a scale of their own, so only their order is taken.
void rank_by_site(const Game& game, const std::vector<double>& scores, GameResult& result) {
  const auto best = static_cast<int>(std::ranges::max_element(scores) - scores.begin());
  for (int seat = 0; seat < static_cast<int>(scores.size()); ++seat) {
    result.ranks[seat] = scores[seat] < scores[best] && game.side(seat) != game.side(best);
  }
  if (!game.over()) result.reason = kAdjudicated;
}

GameResult botzone_game(const BotzoneLog& log, Run& run) {
  GameResult result;
  result.setup = log.position.setup;
  result.seats = seat_names(run, log.names);
  const auto game = first_position(log.position);
  const std::size_t counted = log.fault ? log.fault->after_moves : log.turns.size();
  for (std::size_t i = 0; i < counted; ++i) {
    add_move(result, *game, log.position.moves[i], log.turns[i].ms);
    result.moves.back().stderr_text = log.turns[i].debug;
  }
  if (log.fault) result.fault = botzone_fault(log, *log.fault);
  settle_or_leave_open(*game, result);
  if (!log.fault && !log.scores.empty()) rank_by_site(*game, log.scores, result);
  return result;
}

}  // namespace

Imported import_psq(std::string_view text, const std::string& path, const Fields& setup) {
  setup.allow_only({"rule"});
  const gomoku::Psq psq = gomoku::parse_psq(text);
  const GameType& type = find_game("gomoku");
  const std::string rule = setup.has("rule") ? setup.get("rule") : gomoku::likely_rule(psq);
  Run run;
  run.game = type.name;
  GameResult result;
  result.setup = type.complete({{"rule", rule}, {"size", std::to_string(psq.size)}}, nullptr);
  result.seats = seat_names(
      run, {psq.black.empty() ? "Black" : psq.black, psq.white.empty() ? "White" : psq.white});
  const auto game = type.start(result.setup);
  for (const gomoku::PsqMove& move : psq.moves) {
    if (game->over()) {
      throw InputError(
          fmt::format("line {}: by the {} rule the game is already over; if it was "
                      "played by another, name that with --set rule=RULE",
                      move.line, result.setup.get("rule")));
    }
    add_move(result, *game, move.move, move.ms);
  }
  mark_untimed_opening(result.moves);
  settle_or_leave_open(*game, result);
  if (const auto black = gomoku::black_points_from_name(path)) {
    result.points = {*black, 1 - *black};
    result.ranks = ranks_by_score(result.points);
    if (!game->over()) result.reason = kAdjudicated;
  }
  return {run, {result}};
}

Imported import_botzone(std::string_view text) {
  if (!is_botzone_log(text)) {
    throw InputError("this page holds no Botzone match; give a record, a .psq file or a match log");
  }
  Imported imported;
  for (const BotzoneLog& log : read_botzone_logs(text)) {
    const auto index = static_cast<std::int64_t>(imported.games.size());
    if (index == 0) imported.run.game = log.position.game;
    if (log.position.game != imported.run.game) {
      throw InputError(fmt::format("game {} is {}, but the first is {}; keep each in its own file",
                                   index, log.position.game, imported.run.game));
    }
    GameResult& game = imported.games.emplace_back(botzone_game(log, imported.run));
    game.index = game.group = index;
  }
  return imported;
}

std::string export_psq(const Run& run, const GameResult& game) {
  if (run.game != "gomoku") throw InputError("a .psq file holds gomoku, and this is " + run.game);
  const Timeline timeline = play_through(run, game, kSpectator);
  gomoku::Psq psq;
  psq.size = static_cast<int>(to_integer(timeline.setup.get("size")).value_or(0));
  psq.league = timeline.setup.get("rule");
  psq.black = run.bots[game.seats[0]].name;
  psq.white = run.bots[game.seats[1]].name;
  for (const std::string& stone : split(timeline.setup.get("stones"), ';')) {
    if (!stone.empty()) psq.moves.push_back({stone, 0});
  }
  std::size_t opening = psq.moves.size();
  for (std::size_t i = 0; i < game.moves.size(); ++i) {
    const PlayedMove& move = game.moves[i];
    opening += move.opening;
    // Readers take a time of zero for a stone of the opening.
    const std::int64_t ms = move.opening ? 0 : std::max(1LL, std::llround(move.ms));
    psq.moves.push_back({timeline.frames[i + 1].move, ms});
  }
  if (game.reason != kUnfinished) {
    psq.result = game.ranks[0] == game.ranks[1] ? 0 : 1 + (game.ranks[opening % 2] > 0);
  }
  return gomoku::write_psq(psq);
}

}  // namespace vmakni
