#pragma once
// Actor-critic self-play. Since the critic sees every hand, it can price moves that were not
// played, so each decision teaches the policy about several moves with little noise. The policy
// learns the differences between their prices; the critic learns by TD(lambda) with expected
// backups. No other player takes part.

#include <vector>

#include "bot/doudizhu/model.hpp"
#include "bot/doudizhu/train/learner.hpp"

namespace vmakni::doudizhu {

struct Schedule {
  bool fresh = true;          // Starts from random weights, and recycles idle units.
  std::int64_t horizon = 0;   // The game at which the rate would reach nothing.
  float rate = 0.002F;        // At first; it falls linearly.
  float temperature = 0.03F;  // Of the moves played, in units of worth; it falls to half.
  int batch = 64;             // Games to a step.
  float decay = 0.02F;        // Of the weights, relative to the rate.
  float lambda = 0.4F;        // Of TD(lambda).
  float greed = 0.25F;        // As in Worth::blend.
  float focus = 0.12F;        // A move this far below the best counts a quarter as much.
};

/// Training has two stages. The first ends with the rate still high.
inline Schedule first_stage(std::int64_t games) { return {.horizon = games * 8 / 5}; }
/// The second settles the weights, with a new optimiser and less exploring.
inline Schedule second_stage(std::int64_t games) {
  return {.fresh = false, .horizon = games, .rate = 0.0006F, .temperature = 0.02F};
}

class SelfPlay {
 public:
  SelfPlay(Model& model, const Schedule& schedule, std::uint64_t seed);

  /// Plays and learns from one batch.
  void train_batch();
  std::int64_t games() const { return games_; }
  /// Call once, at the end.
  void finish();

 private:
  /// A decision on the way through a game. Worths are in stakes as they stood then.
  struct Step {
    Activations critic;
    Worth estimate;
    Worth expected;   // Over the moves that the policy might have played.
    float trace = 0;  // How much of the next step's surprise reaches this one.
    int factor = 1;   // Of the move played.
  };
  struct Trial {
    int option = 0;
    float gap = 0;  // Below the policy's best score.
    World world;
    Activations critic;
    Worth worth;
  };
  static constexpr int kFavourites = 3;

  void play_game();
  void score_options(const World& world);
  void pick_trials(const World& world, const Activations& critic);
  void teach_policy(int role);
  const Trial& pick_move(Step& step);
  void teach_critic();
  float progress() const { return static_cast<float>(games_) / schedule_.horizon; }

  Model& model_;
  Schedule schedule_;
  Random random_;
  Learner policy_learner_;
  Learner critic_learner_;
  Planner planner_{Rules::kDouZero};
  std::int64_t games_ = 0;

  std::vector<Combo> options_;
  std::vector<Activations> scores_;
  std::vector<int> order_;
  std::array<Trial, kFavourites + 1> trials_;
  int trial_count_ = 0;
  std::vector<Step> steps_;
};

/// A fresh deal with the landlord on lead.
World dealt_world(Random& random);

}  // namespace vmakni::doudizhu
