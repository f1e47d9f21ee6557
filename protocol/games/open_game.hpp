#pragma once

#include "protocol/error.hpp"
#include "protocol/games/game.hpp"
#include "protocol/games/state.hpp"

namespace vmakni {

/// Presents a State (see state.hpp) to the judge. A game that derives from it overrides clone().
template <class State>
class OpenGame : public Game {
 public:
  explicit OpenGame(const Fields& setup) : setup_(setup), state_(setup) {}

  std::unique_ptr<Game> clone() const override { return std::make_unique<OpenGame>(*this); }
  int to_move() const override { return state_.to_move(); }
  bool over() const override { return state_.over(); }

  std::vector<std::string> legal() const override {
    std::vector<std::string> texts;
    for (const Move move : state_.legal_moves()) texts.push_back(state_.move_text(move));
    return texts;
  }

  std::string play(const std::string& text) override {
    if (state_.over()) throw InputError("the game is already over");
    const Move move = state_.parse_move(text);
    std::string spelling = state_.move_text(move);
    state_.play(move);
    return spelling;
  }

  std::uint64_t perft(int depth) const override { return vmakni::perft(state_, depth); }
  std::vector<double> points() const override { return {state_.points(0), state_.points(1)}; }

  std::vector<double> points_after_fault(int seat) const override {
    if (State::kScored) return points();
    return {seat == 0 ? 0.0 : 1.0, seat == 1 ? 0.0 : 1.0};
  }

  std::string reason() const override { return state_.reason(); }
  std::string view(int /*seat*/) const override { return state_.view(); }
  Fields setup_for(int /*seat*/) const override { return setup_; }

  const State& state() const { return state_; }

 private:
  Fields setup_;
  State state_;
};

template <class State, class Adapter = OpenGame<State>>
GameType open_game_type() {
  GameType type;
  type.name = State::kName;
  type.complete = &State::complete;
  type.start = [](const Fields& setup) -> std::unique_ptr<Game> {
    return std::make_unique<Adapter>(setup);
  };
  return type;
}

}  // namespace vmakni
