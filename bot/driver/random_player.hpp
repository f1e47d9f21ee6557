#pragma once

#include "bot/driver/state_player.hpp"

namespace vmakni {

template <class State>
class RandomPlayer : public StatePlayer<State> {
  Decision think(Budget& /*budget*/) override {
    const auto moves = this->state().legal_moves();
    return this->decision_for(moves[this->random().below(moves.size())]);
  }
};

template <class State>
PlayerType random_player() {
  return {"random", "any legal move", {}, [](const Settings&) {
            return std::make_unique<RandomPlayer<State>>();
          }};
}

}  // namespace vmakni
