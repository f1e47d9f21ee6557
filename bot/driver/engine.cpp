#include "bot/driver/engine.hpp"

#include <utility>

#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni {

Engine::Engine(const std::vector<Roster>& rosters, const std::string& game, const std::string& spec)
    : game_(game) {
  std::vector<std::string> games;
  games.reserve(rosters.size());
  for (const Roster& roster : rosters) games.push_back(roster.game);
  const Roster& roster = rosters[parse_choice(game, games, "game")];

  std::vector<std::string> names;
  names.reserve(roster.players.size());
  for (const PlayerType& type : roster.players) names.push_back(type.name);
  const std::size_t colon = spec.find(':');
  const PlayerType& type =
      roster.players[parse_choice(spec.substr(0, colon), names, roster.game + " player")];

  in_context(type.name, [&] {
    const Settings settings(type.settings,
                            colon == std::string::npos ? "" : spec.substr(colon + 1));
    if (settings.declares("margin")) {
      pace_.margin_ms = settings.real("margin");
      pace_.cap_ms = settings.real("move-time");
    }
    player_ = type.make(settings);
  });
}

Decision Engine::choose(Allowance allowance) {
  pace_.moves_left = player_->moves_left();
  budget_ = Budget(std::move(allowance), pace_);
  return player_->choose(budget_);
}

}  // namespace vmakni
