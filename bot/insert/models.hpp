#pragma once
// Opponents that react to the board in a simple way, as chances for each move.

#include <string>
#include <vector>

#include "bot/insert/children.hpp"

namespace vmakni::insert {

struct Model {
  enum class Kind {
    kRandom,
    kGreedy,       // Any of the moves that score the most.
    kGreedyFirst,  // The lowest of them.
    kClassic,
  };

  Kind kind;
  double k = 0;  // For kClassic.

  std::string name() const;
};

struct WeightedModel {
  Model model;
  double weight;
};

/// What the models would play in one position. They share the work.
class Prediction {
 public:
  /// `tiles` must outlive this.
  Prediction(const KernelCalls& calls, const std::vector<Tile>& tiles, const Node& node);

  const Children& children() const { return children_; }
  /// The moves among which the model draws lots.
  LaneSet candidates(const Model& model);
  /// Adds `weight` times the model's chance of each move.
  void add_chances(const Model& model, double weight, PerMove& chances);

 private:
  void grow_classic_tree();
  LaneSet classic_candidates(double k);

  const KernelCalls& calls_;
  const std::vector<Tile>& tiles_;
  Node node_;
  Children children_;
  // Both sides' points along the line that classic expects after each distinct move.
  bool has_classic_tree_ = false;
  std::array<int, kLanes> own_points_;
  std::array<int, kLanes> reply_points_{};
};

}  // namespace vmakni::insert
