#include <array>

#include "protocol/games/insert.hpp"
#include "protocol/games/open_game.hpp"

namespace vmakni::insert {
namespace {

class AnimatedGame : public OpenGame<State> {
 public:
  using OpenGame::OpenGame;
  std::unique_ptr<Game> clone() const override { return std::make_unique<AnimatedGame>(*this); }

  std::vector<AnimationStage> animation(const std::string& move) const override {
    constexpr std::array kKinds = {"push", "fall", "clear"};
    std::vector<Stage> stages;
    State(state()).play(state().parse_move(move), &stages);
    std::vector<AnimationStage> steps;
    for (const Stage& stage : stages) {
      steps.push_back(
          {kKinds[static_cast<int>(stage.kind)], {}, stage.points, board_text(stage.after)});
      for (const auto& [from, to] : stage.shifts) steps.back().shifts.push_back({from, to});
    }
    return steps;
  }
};

}  // namespace

GameType game_type() {
  GameType type = open_game_type<State, AnimatedGame>();
  type.dealt_keys = type.position_keys = {"deal"};
  return type;
}

}  // namespace vmakni::insert
