#pragma once

#include <string>
#include <vector>

#include "bot/driver/player.hpp"

namespace vmakni {

/// A player with its settings and its clock: what each protocol's loop drives.
class Engine {
 public:
  /// `spec` is like "classic:k=2". Throws an InputError that says what would be right.
  Engine(const std::vector<Roster>& rosters, const std::string& game, const std::string& spec);

  const std::string& game() const { return game_; }
  Player& player() { return *player_; }
  Decision choose(Allowance allowance);
  /// Of the last choose().
  const Budget& spent() const { return budget_; }

 private:
  std::string game_;
  std::unique_ptr<Player> player_;
  Pace pace_;
  Budget budget_;
};

}  // namespace vmakni
