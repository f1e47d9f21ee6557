#pragma once

#include <optional>

#include "bot/driver/player.hpp"
#include "protocol/error.hpp"
#include "protocol/games/state.hpp"
#include "protocol/random.hpp"

namespace vmakni {

/// The base of players of games with nothing hidden: it follows the position on the plain rules.
template <class State>
class StatePlayer : public Player {
 public:
  void start(int seat, std::uint32_t seed, const Fields& setup) final {
    set_up(seat, seed, setup);
    on_start();
  }

  void jump(int seat, std::uint32_t seed, const Fields& setup) final {
    set_up(seat, seed, setup);
    on_jump();
  }

  void played(int /*seat*/, const std::string& text) final {
    require_unfinished();
    const Move move = state_->parse_move(text);
    on_move(move);
    state_->play(move);
  }

  Decision choose(Budget& budget) final {
    require_unfinished();
    return think(budget);
  }

 protected:
  virtual void on_start() {}
  virtual void on_jump() { on_start(); }
  /// Called while state() is still the position before the move.
  virtual void on_move(Move /*move*/) {}
  virtual Decision think(Budget& budget) = 0;

  const State& state() const { return *state_; }
  int seat() const { return seat_; }
  Random& random() { return random_; }

  Decision decision_for(Move move) const {
    Decision decision;
    decision.move = state_->move_text(move);
    return decision;
  }

 private:
  void set_up(int seat, std::uint32_t seed, const Fields& setup) {
    state_.emplace(setup);
    seat_ = seat;
    random_ = Random(seed);
  }

  void require_unfinished() const {
    if (state_.value().over()) throw InputError("the game is already over");
  }

  std::optional<State> state_;
  int seat_ = 0;
  Random random_;
};

}  // namespace vmakni
