#pragma once

#include <string>
#include <vector>

#include "bot/driver/engine.hpp"
#include "protocol/games/gomoku/state.hpp"

namespace vmakni {

/// Has a player move in Gomoku under somebody else's judge, who may play on where our rules have
/// ended the game: after a foul that it does not see, or past Renju's 200 stones.
class GomokuGuest {
 public:
  explicit GomokuGuest(Engine& engine) : engine_(engine) {}

  /// `setup` has rule and size; `stones` are in playing order. The player's game goes on from the
  /// last call if it can, so that its tables stay warm.
  Decision choose(Fields setup, const std::vector<std::string>& stones, const Allowance& allowance);
  /// The next choose() starts the player afresh.
  void forget() { told_setup_.clear(); }

 private:
  void tell_player(Fields setup, const std::vector<std::string>& stones);
  bool goes_on(Fields setup, const std::vector<std::string>& stones) const;

  Engine& engine_;
  std::string told_setup_;
  std::vector<std::string> told_;
  std::uint32_t starts_ = 0;
};

}  // namespace vmakni
