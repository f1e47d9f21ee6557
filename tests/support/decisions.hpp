#pragma once

#include <optional>
#include <string>

#include "bot/cli/player_list.hpp"
#include "bot/driver/analysis.hpp"
#include "bot/driver/engine.hpp"
#include "protocol/text.hpp"

namespace vmakni::test {

/// One built-in player, asked about one position after another.
class Analyst {
 public:
  Analyst(const std::string& game, const std::string& player) : engine_(rosters(), game, player) {}

  Decision decide(const Position& position, std::optional<std::int64_t> nodes = {}) {
    tell_position(engine_.player(), position, 1);
    Allowance allowance;
    allowance.nodes = nodes;
    return engine_.choose(allowance);
  }

  /// Of the last decision.
  std::int64_t nodes() const { return engine_.spent().nodes(); }

 private:
  Engine engine_;
};

inline Decision decide(const std::string& player, const Position& position,
                       std::optional<std::int64_t> nodes = {}) {
  return Analyst(position.game, player).decide(position, nodes);
}

/// Plays on to the end, with `nodes` for each move.
inline std::unique_ptr<Game> play_out(const std::string& first, const std::string& second,
                                      Position position, std::int64_t nodes) {
  Analyst seats[] = {{position.game, first}, {position.game, second}};
  auto game = first_position(position);
  play_moves(*game, position.moves);
  while (!game->over()) {
    position.moves.push_back(game->play(seats[game->to_move()].decide(position, nodes).move));
  }
  return game;
}

/// Up to `plies` random moves on, stopping short of the end of the game.
inline Position random_position(Position position, int plies, Random& random) {
  auto game = first_position(position);
  while (static_cast<int>(position.moves.size()) < plies) {
    const auto legal = game->legal();
    const std::string move = game->play(legal[random.below(legal.size())]);
    if (game->over()) break;
    position.moves.push_back(move);
  }
  return position;
}

/// "4453" as four moves.
inline std::vector<std::string> one_digit_moves(const std::string& digits) {
  std::vector<std::string> moves;
  for (const char digit : digits) moves.emplace_back(1, digit);
  return moves;
}

}  // namespace vmakni::test
