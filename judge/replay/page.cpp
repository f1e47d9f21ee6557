#include "judge/replay/page.hpp"

#include <algorithm>
#include <array>

#include "judge/match/bot_result.hpp"
#include "judge/replay/insight.hpp"
#include "judge/replay/timeline.hpp"
#include "judge/replay/wording.hpp"
#include "protocol/games/game_list.hpp"
#include "protocol/wire/request.hpp"

namespace vmakni {

/// Made by replay.mk.
extern const char kViewerTemplate[];

namespace {

/// Why a game may be worth a place in the page, most pressing first. A loss is the first bot's.
enum Interest { kAskedFor, kFaulted, kNearTimeout, kLost, kOrdinary, kInterests };

/// "win", "draw" or "loss"; empty if the bot did not play, or the game has no result.
std::string result_for(const GameResult& game, int bot) {
  const auto result = result_for_bot(game, bot);
  return result && game.reason != kUnfinished ? result_name(*result) : "";
}

bool nearly_timed_out(const Run& run, const GameResult& game) {
  return closest_call(run.limits, game).value_or(0) >= kNearTimeoutShare;
}

Interest interest_of(const Run& run, const GameResult& game) {
  if (game.fault) return kFaulted;
  if (nearly_timed_out(run, game)) return kNearTimeout;
  return result_for(game, 0) == "loss" ? kLost : kOrdinary;
}

/// What is counted over every game read, held in the page or not.
struct Totals {
  std::vector<std::map<std::string, int>> results;  // For each bot.
  std::size_t games = 0;
  std::size_t faults = 0;
  std::size_t near_timeouts = 0;

  void add(const Run& run, const GameResult& game) {
    results.resize(run.bots.size());
    for (auto seat = game.seats.begin(); seat != game.seats.end(); ++seat) {
      const bool first_seat_of_bot = std::find(game.seats.begin(), seat, *seat) == seat;
      if (first_seat_of_bot) ++results[*seat][result_for(game, *seat)];
    }
    ++games;
    faults += game.fault.has_value();
    near_timeouts += nearly_timed_out(run, game);
  }
};

Json stage_data(const AnimationStage& stage) {
  Json data = Json::object();
  data["kind"] = stage.kind;
  for (const auto& shift : stage.shifts)
    data["shifts"].push_back(Json::array({shift.from, shift.to}));
  if (stage.points > 0) data["points"] = stage.points;
  data["after"] = stage.view;
  return data;
}

Json frame_data(const Frame& frame) {
  Json data = Json::object();
  data["view"] = frame.view;
  for (const double points : frame.points) data["points"].push_back(json_number(points));
  data["next"] = frame.to_move;
  if (!frame.move.empty()) data["move"] = frame.move;
  if (!frame.forbidden.empty()) data["forbidden"] = frame.forbidden;
  for (const AnimationStage& stage : frame.stages) data["stages"].push_back(stage_data(stage));
  return data;
}

void add_bots_part(const PlayedMove& move, Json& frame) {
  frame["seat"] = move.seat;
  if (!move.opening) frame["ms"] = move.ms;
  if (move.waited_ms > 0) frame["waited"] = move.waited_ms;
  if (const auto value = reported_value(move)) frame["value"] = json_number(*value);
  for (const auto& [key, value] : move.info) {
    frame["info"].push_back(Json::array({printable(key), printable(value)}));
  }
  if (!move.stderr_text.empty()) frame["stderr"] = join(printable_lines(move.stderr_text), "\n");
}

Json frames_data(const Run& run, const GameResult& game, const Timeline& timeline) {
  Json frames = Json::array();
  for (const Frame& frame : timeline.frames) frames.push_back(frame_data(frame));
  for (std::size_t i = 0; i < game.moves.size(); ++i) add_bots_part(game.moves[i], frames[i + 1]);
  if (!find_game(run.game).hidden_information) return frames;
  for (int seat = 0; seat < static_cast<int>(game.seats.size()); ++seat) {
    const Timeline seen = play_through(run, game, seat);
    for (std::size_t i = 0; i < frames.size(); ++i) {
      frames[i]["seatViews"].push_back(seen.frames[i].view);
    }
  }
  return frames;
}

std::string game_data(const Run& run, const GameResult& game) {
  const Timeline timeline = play_through(run, game, kSpectator);
  Json data = Json::object();
  data["index"] = game.index;
  data["setup"] = Json::object();
  for (const auto& [key, value] : timeline.setup) data["setup"][key] = value;
  data["setupSummary"] = setup_summary(find_game(run.game), timeline.setup);
  data["seats"] = game.seats;
  for (const int bot : game.seats) data["results"].push_back(result_for(game, bot));
  data["outcome"] = outcome_text(run, game);
  if (game.fault) {
    data["fault"]["seat"] = game.fault->seat;
    data["fault"]["kind"] = fault_name(game.fault->kind);
    data["fault"]["text"] = fault_text(run, game);
    data["fault"]["stderr"] = join(printable_lines(game.fault->stderr_tail), "\n");
  }
  if (const auto share = closest_call(run.limits, game)) data["closestCall"] = *share;
  data["nearTimeout"] = nearly_timed_out(run, game);
  data["scored"] = timeline.scored;
  data["swing"] = largest_swing(game, timeline);
  data["frames"] = frames_data(run, game, timeline);
  return json_line(data);
}

Json match_data(const GameSource& source, const PageOptions& options, Totals totals) {
  const Run& run = source.run();
  const GameType& type = find_game(run.game);
  Json data = Json::object();
  data["game"] = type.name;
  data["file"] = std::filesystem::path(source.name()).filename().string();
  if (!source.foreign()) data["limits"] = limits_text(run.limits);
  if (run.limits.move_time_ms) data["moveTime"] = *run.limits.move_time_ms;
  for (int seat = 0; seat < type.seats; ++seat) {
    data["seatTitles"].push_back(seat_title(type.name, seat));
  }
  for (int bot = 0; bot < static_cast<int>(run.bots.size()); ++bot) {
    Json entry = Json::object();
    entry["name"] = display_name(run, bot);
    for (const char* result : {"win", "draw", "loss"}) entry[result] = totals.results[bot][result];
    data["bots"].push_back(entry);
  }
  data["totals"]["games"] = totals.games;
  data["totals"]["faults"] = totals.faults;
  data["totals"]["nearTimeouts"] = totals.near_timeouts;
  if (options.game) data["firstGame"] = *options.game;
  if (options.viewer != kSpectator && type.hidden_information) data["viewer"] = options.viewer;
  return data;
}

using Shelves = std::array<std::vector<PlacedGame>, kInterests>;

/// Takes a game of each interest in turn, so that a flood of one kind hides no other.
std::vector<std::string> games_that_fit(const Run& run, const Shelves& shelves,
                                        const PageOptions& options) {
  std::vector<std::string> games;
  std::size_t bytes = 0;
  for (std::size_t round = 0; round < options.most_games; ++round) {
    for (const auto& shelf : shelves) {
      if (round >= shelf.size()) continue;
      const PlacedGame& game = shelf[round];
      games.push_back(in_context(game.place, [&] { return game_data(run, game.result); }));
      bytes += games.back().size();
      if (games.size() == options.most_games || bytes >= options.most_bytes) return games;
    }
  }
  return games;
}

/// Puts JSON in the template's script element with this id. Without a "<", it cannot end that.
void embed(std::string& html, const std::string& id, const std::string& json) {
  const std::string tag = R"(<script type="application/json" id=")" + id + "\">";
  html.insert(html.find(tag) + tag.size(), join(split(json, '<'), "\\u003c"));
}

}  // namespace

Page make_page(GameSource& source, const PageOptions& options) {
  const Run& run = source.run();
  Totals totals;
  Shelves shelves;
  while (auto game = source.next()) {
    totals.add(run, *game);
    auto& shelf = shelves[game->index == options.game ? kAskedFor : interest_of(run, *game)];
    if (shelf.size() < options.most_games) shelf.push_back({std::move(*game), source.place()});
  }
  if (totals.games == 0) refuse_empty(source);
  if (options.game && shelves[kAskedFor].empty()) {
    throw InputError(source.name() + ": there is no game " + std::to_string(*options.game) +
                     " among its " + std::to_string(totals.games) + "; they count from 0");
  }
  const std::vector<std::string> games = games_that_fit(run, shelves, options);
  Page page{kViewerTemplate, games.size(), totals.games};
  embed(page.html, "match-data", json_line(match_data(source, options, totals)));
  embed(page.html, "games-data", "[" + join(games, ",\n") + "]");
  return page;
}

}  // namespace vmakni
