#include "protocol/games/connect4.hpp"
#include "protocol/games/open_game.hpp"

namespace vmakni::connect4 {
namespace {

class GameWithFours : public OpenGame<State> {
 public:
  using OpenGame::OpenGame;
  std::unique_ptr<Game> clone() const override { return std::make_unique<GameWithFours>(*this); }

  std::vector<GridPoint> deciding_cells() const override {
    const Cells stones = state().stones(1 - to_move());
    Cells in_a_four = 0;
    for (const int step : kSteps) {
      const Cells starts = stones & stones >> step & stones >> 2 * step & stones >> 3 * step;
      for (int i = 0; i < 4; ++i) in_a_four |= starts << i * step;
    }
    std::vector<GridPoint> cells;
    for (int bit = 0; bit < kColumns * kStride; ++bit) {
      if (in_a_four >> bit & 1) cells.push_back({bit / kStride, kRows - 1 - bit % kStride});
    }
    return cells;
  }
};

}  // namespace

GameType game_type() { return open_game_type<State, GameWithFours>(); }

}  // namespace vmakni::connect4
