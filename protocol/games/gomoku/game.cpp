#include "protocol/games/gomoku/game.hpp"

#include "protocol/games/gomoku/openings.hpp"
#include "protocol/games/gomoku/state.hpp"
#include "protocol/games/open_game.hpp"

namespace vmakni::gomoku {
namespace {

class GameWithFouls : public OpenGame<State> {
 public:
  using OpenGame::OpenGame;

  std::unique_ptr<Game> clone() const override { return std::make_unique<GameWithFouls>(*this); }
  std::vector<std::string> legal() const override { return points_where_foul_is(false); }
  std::vector<std::string> forbidden() const override { return points_where_foul_is(true); }
  std::string reason_detail() const override { return state().decider().foul; }

  std::vector<GridPoint> deciding_cells() const override {
    std::vector<GridPoint> cells;
    for (const Point stone : state().decider().stones) cells.push_back({stone.x, stone.y});
    return cells;
  }

 private:
  std::vector<std::string> points_where_foul_is(bool foul) const {
    std::vector<std::string> texts;
    if (over()) return texts;
    for (const Move move : state().empty_points()) {
      if (state().is_foul(move) == foul) texts.push_back(state().move_text(move));
    }
    return texts;
  }
};

}  // namespace

GameType game_type() {
  GameType type = open_game_type<State, GameWithFouls>();
  type.seat_names = {"Black", "White"};
  type.has_forbidden_moves = true;
  type.position_keys = {"stones"};
  type.opening_notations = {"offset", "pos"};
  type.opening_notation = &opening_notation;
  type.opening_moves = &opening_moves;
  return type;
}

}  // namespace vmakni::gomoku
