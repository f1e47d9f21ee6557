#pragma once

#include <functional>
#include <vector>

#include "judge/match/contestant.hpp"
#include "judge/match/openings.hpp"
#include "judge/match/schedule.hpp"

namespace vmakni {

/// A game before its first move.
struct Deal {
  std::string name;  // As bots are told it.
  Fields setup;
  std::unique_ptr<Game> game;
  /// Adds what only an outside referee knows. May be empty.
  std::function<void(GameResult&)> finish = {};
  std::vector<std::string> opening = {};  // Legal moves that do not end the game.
};

/// Called from any thread.
using Dealer = std::function<Deal(const Fixture&)>;
Dealer rules_dealer(const GameType& type, const Fields& setup, const Openings& openings = {});

/// A result with only what the fixture settles.
GameResult blank_result(const Fixture& fixture);

/// Plays one game. `contestants` are by seat.
GameResult referee_game(Deal deal, const Limits& limits, const Fixture& fixture,
                        const std::vector<Contestant*>& contestants);

}  // namespace vmakni
