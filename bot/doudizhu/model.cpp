#include "bot/doudizhu/model.hpp"

#include <algorithm>

namespace vmakni::doudizhu {

Value value_of(const World& world, const Activations& critic) {
  if (world.over()) {
    const float win = world.winner == kLandlord ? 1 : -1;
    return {win, win * world.factor};
  }
  const float win = 2 / (1 + rough_exp(-critic.outputs[0])) - 1;
  return {win, (win + critic.outputs[1]) * world.factor};
}

void list_options(const World& world, Planner& planner, int most_kickers,
                  std::vector<Combo>& moves) {
  const Cards hand = world.hands[world.mover];
  moves.clear();
  add_moves(hand, world.to_beat, planner.rules(), moves);
  // Moves of one body are neighbours. Each joins those kept, or takes the place of the dearest.
  const auto cheaper = [&](const Combo& one, const Combo& other) {
    const int cost = planner(hand - one.cards).cost;
    const int other_cost = planner(hand - other.cards).cost;
    return cost != other_cost ? cost < other_cost : one.cards < other.cards;
  };
  auto body = moves.begin();
  auto end = moves.begin();
  for (const Combo move : moves) {
    if (!move.kicker_width || !move.same_shape(*body) || move.low != body->low) body = end;
    if (end - body < most_kickers) {
      *end++ = move;
    } else if (Combo& dearest = *std::max_element(body, end, cheaper); cheaper(move, dearest)) {
      dearest = move;
    }
  }
  moves.erase(end, moves.end());
}

}  // namespace vmakni::doudizhu
