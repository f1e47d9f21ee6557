#include "bot/insert/models.hpp"

#include <cmath>

#include "protocol/text.hpp"

namespace vmakni::insert {

std::string Model::name() const {
  if (kind == Kind::kClassic) return "classic:k=" + number_text(k);
  return kind == Kind::kRandom ? "random" : kind == Kind::kGreedy ? "greedy" : "greedy-first";
}

Prediction::Prediction(const KernelCalls& calls, const std::vector<Tile>& tiles, const Node& node)
    : calls_(calls), tiles_(tiles), node_(node) {
  calls.expand(node.board, tiles[node.ply], children_);
}

/// Classic's 3,615 positions come down to a few passes. The reply in its tree has no later points
/// of its own, so it is the lowest of the greediest moves, and that is move 1 unless one scores.
void Prediction::grow_classic_tree() {
  has_classic_tree_ = true;
  std::copy_n(children_.points, kLanes, own_points_.begin());
  const int tiles_left = static_cast<int>(tiles_.size()) - node_.ply;
  if (tiles_left < 2) return;

  const LaneSet moves = distinct_moves(node_.board);
  const Tile reply_tile = tiles_[node_.ply + 1];
  Children answered;
  calls_.answer(children_, 0, reply_tile, answered);
  for (const Lane lane : Each{moves & calls_.exposed(children_, reply_tile)}) {
    Children replies;
    calls_.expand(children_.board(lane), reply_tile, replies);
    const Lane reply = first_lane(replies.greediest());
    reply_points_[lane] = replies.points[reply];
    answered.occupied[lane] = replies.occupied[reply];
    answered.low[lane] = replies.low[reply];
    answered.high[lane] = replies.high[reply];
  }
  if (tiles_left < 3) return;

  const Tile last_tile = tiles_[node_.ply + 2];
  for (const Lane lane : Each{moves & calls_.exposed(answered, last_tile)}) {
    own_points_[lane] += calls_.most_points(answered.board(lane), last_tile);
  }
}

LaneSet Prediction::classic_candidates(double k) {
  constexpr double kRounding = 1e-9;
  if (!has_classic_tree_) grow_classic_tree();
  const LaneSet moves = distinct_moves(node_.board);
  const auto value = [&](Lane lane) { return own_points_[lane] - k * reply_points_[lane]; };
  double best = -HUGE_VAL;
  for (const Lane lane : Each{moves}) best = std::max(best, value(lane));
  LaneSet lanes = 0;
  for (const Lane lane : Each{moves}) lanes |= LaneSet{value(lane) >= best - kRounding} << lane;
  for (const Lane lane : Each{kAllMoves ^ moves}) {
    lanes |= (lanes >> distinct_twin(node_.board, lane) & 1) << lane;
  }
  return lanes;
}

LaneSet Prediction::candidates(const Model& model) {
  if (model.kind == Model::Kind::kClassic) return classic_candidates(model.k);
  if (model.kind == Model::Kind::kRandom) return kAllMoves;
  const LaneSet greediest = children_.greediest();
  return model.kind == Model::Kind::kGreedy ? greediest : 1U << first_lane(greediest);
}

void Prediction::add_chances(const Model& model, double weight, PerMove& chances) {
  const LaneSet lots = candidates(model);
  const LaneSet second_lots =
      model.kind == Model::Kind::kClassic ? lots & filling_moves(node_.board) : 0;
  const double lot = weight / __builtin_popcount(lots | second_lots << kLanes);
  for (const Lane lane : Each{lots}) chances[lane] += second_lots >> lane & 1 ? 2 * lot : lot;
}

}  // namespace vmakni::insert
