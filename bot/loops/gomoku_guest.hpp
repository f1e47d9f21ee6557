#pragma once

#include <string>
#include <vector>

#include "bot/driver/engine.hpp"
#include "protocol/games/gomoku/state.hpp"

namespace vmakni {

/// A position under somebody else's judge.
struct GuestPosition {
  Fields setup;                         // The rule and the size.
  std::vector<std::string> stones;      // In playing order, with gomoku::kPass where none was put.
  std::vector<std::string> avoid = {};  // Points not to play, if the player can help it.
  bool botzone_fouls = false;           // Botzone's own test of fouls applies too.

  gomoku::State state() const;
};

/// Has a player move in Gomoku under somebody else's judge, who may play on where our rules have
/// ended the game: after a foul that it does not see, or past Renju's 200 stones.
class GomokuGuest {
 public:
  explicit GomokuGuest(Engine& engine) : engine_(engine) {}

  /// The player's game goes on from the last call if it can, so that its tables stay warm.
  Decision choose(const GuestPosition& position, const Allowance& allowance);
  /// The next choose() starts the player afresh.
  void forget() { told_setup_.clear(); }
  Engine& engine() { return engine_; }

 private:
  bool tell_player(Fields setup, const std::vector<std::string>& stones);
  bool goes_on(const Fields& setup, const std::vector<std::string>& stones) const;

  Engine& engine_;
  std::string told_setup_;
  std::vector<std::string> told_;
  std::string told_avoid_;
  std::uint32_t starts_ = 0;
};

}  // namespace vmakni
