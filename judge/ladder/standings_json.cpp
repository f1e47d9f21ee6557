#include "judge/ladder/standings.hpp"
#include "protocol/wire/request.hpp"

namespace vmakni {
namespace {

Json number_or_null(const std::optional<double>& number) { return number ? Json(*number) : Json(); }

Json standing_json(const Standing& bot) {
  const BotTally& totals = bot.totals;
  Json object = {{"name", bot.name()},
                 {"rating", bot.rating ? Json(bot.rating->elo) : Json()},
                 {"rating_error", bot.rating ? number_or_null(bot.rating->error) : Json()},
                 {"games", totals.games()},
                 {"retired", bot.bot.retired},
                 {"spec", bot.bot.entrant.spec},
                 {"wins", totals.wins},
                 {"draws", totals.draws},
                 {"losses", totals.losses},
                 {"forfeits", totals.forfeits()},
                 {"faults", Json::object()},
                 {"tags", Json::object()},
                 {"opponents", Json::object()}};
  for (std::size_t kind = 0; kind < kFaultNames.size(); ++kind) {
    object["faults"][kFaultNames[kind]] = totals.faults[kind];
  }
  for (const auto& [name, mean] : bot.tags) object["tags"][name] = number_or_null(mean.value());
  for (const auto& [name, met] : bot.opponents) {
    object["opponents"][name] = {{"games", met.games},
                                 {"score", number_or_null(met.figures.score)},
                                 {"score_error", number_or_null(met.figures.score_error)}};
  }
  return object;
}

}  // namespace

std::string standings_json(const Standings& standings) {
  Json object = {{"games", standings.games},
                 {"bots", Json::array()},
                 {"game", standings.run.game},
                 {"repeated_groups", standings.repeated_groups}};
  for (const Standing& bot : standings.bots) object["bots"].push_back(standing_json(bot));
  return json_line(object) + "\n";
}

}  // namespace vmakni
