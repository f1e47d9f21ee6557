#include <fmt/format.h>

#include "bot/cli/commands.hpp"
#include "bot/cli/player_list.hpp"
#include "protocol/wire/request.hpp"

namespace vmakni {
namespace {

Json setting_json(const Setting& setting) {
  constexpr const char* kTypeNames[] = {"integer", "real", "flag", "choice"};
  const bool numeric = setting.choices.empty();
  Json entry = {{"name", setting.name}, {"type", kTypeNames[static_cast<int>(setting.type)]}};
  entry["default"] = numeric && !setting.is_list ? json_number(to_real(setting.fallback).value())
                                                 : Json(setting.fallback);
  if (numeric) {
    entry["min"] = json_number(setting.least);
    entry["max"] = json_number(setting.most);
  } else {
    entry["choices"] = setting.choices;
  }
  entry["list"] = setting.is_list;
  entry["help"] = setting.help;
  return entry;
}

Json roster_json(const Roster& roster) {
  Json players = Json::array();
  for (const PlayerType& type : roster.players) {
    Json settings = Json::array();
    for (const Setting& setting : type.settings) settings.push_back(setting_json(setting));
    players.push_back({{"name", type.name}, {"summary", type.summary}, {"settings", settings}});
  }
  return {{"name", roster.game}, {"players", players}};
}

void print_roster(const Roster& roster) {
  fmt::print("{}\n", roster.game);
  for (const PlayerType& type : roster.players) {
    fmt::print("  {:<10} {}\n", type.name, type.summary);
    for (const Setting& setting : type.settings) {
      const std::string range =
          setting.choices.empty() ? number_text(setting.least) + " to " + number_text(setting.most)
                                  : join(setting.choices, ", ");
      fmt::print("    {:<22} {} ({}{})\n", setting.name + "=" + setting.fallback, setting.help,
                 setting.is_list ? "joined by +: " : "", range);
    }
  }
}

}  // namespace

void list_players(const std::string& game, bool as_json) {
  Json games = Json::array();
  for (const Roster& roster : rosters()) {
    if (!game.empty() && roster.game != game) continue;
    if (as_json) {
      games.push_back(roster_json(roster));
    } else {
      print_roster(roster);
    }
  }
  if (as_json) fmt::print("{}\n", json_line({{"games", games}}));
}

}  // namespace vmakni
