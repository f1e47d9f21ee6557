#include "judge/outside/league.hpp"

#include <utility>

#include "judge/match/bot_result.hpp"
#include "judge/match/tags.hpp"
#include "protocol/wire/request.hpp"

namespace vmakni {
namespace {

/// The bots' own tags, after one with each bot's points.
std::vector<Tag> league_tags(const GameResult& game) {
  std::vector<Tag> tags;
  for (const BotResult& own : bot_results(game)) {
    tags.push_back({Tag::Scope::kPlayer, own.bot, {}, "points", number_text(own.points)});
  }
  return tags_of(game, game.seats, std::move(tags));
}

Json ranks_and_errors(const GameResult& game) {
  const auto results = bot_results(game);
  std::vector<double> scores;
  std::vector<int> errors;
  for (const BotResult& own : results) {
    double& score = scores.emplace_back();
    for (const BotResult& other : results) score += &own == &other ? 0 : half_points(own, other);
    errors.push_back(own.faulted);
  }
  Json result = Json::object();
  result["ranks"] = ranks_by_score(scores);
  result["errors"] = errors;
  return result;
}

}  // namespace

std::string psyleague_results(const std::vector<GameResult>& games) {
  Json results = Json::array();
  for (const GameResult& game : games) {
    Json result = ranks_and_errors(game);
    result["test_data"] = Json::object();
    for (const Tag& tag : league_tags(game)) {
      const auto number = to_real(tag.value);
      Json& data =
          tag.scope == Tag::Scope::kGame ? result["test_data"] : result["player_data"][tag.owner];
      data[tag.name] = number ? json_number(*number) : Json(tag.value);
    }
    results.push_back(result);
  }
  return json_line(results) + "\n";
}

std::string cgarena_result(const GameResult& game) {
  Json result = ranks_and_errors(game);
  for (const Tag& tag : league_tags(game)) {
    Json attribute = Json::object();
    attribute["name"] = tag.name;
    if (tag.scope != Tag::Scope::kGame) attribute["player"] = tag.owner;
    if (tag.turn) attribute["turn"] = *tag.turn;
    attribute["value"] = tag.value;  // It reads only strings, whatever its manual shows.
    result["attributes"].push_back(attribute);
  }
  return json_line(result) + "\n";
}

}  // namespace vmakni
