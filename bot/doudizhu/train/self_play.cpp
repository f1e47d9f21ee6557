#include "bot/doudizhu/train/self_play.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "protocol/games/doudizhu/deal.hpp"

namespace vmakni::doudizhu {

World dealt_world(Random& random) {
  const Deal deal = shuffled_deal(random);
  World world;
  world.hands = deal.hands;
  world.hands[kLandlord] += deal.extra;
  return world;
}

SelfPlay::SelfPlay(Model& model, const Schedule& schedule, std::uint64_t seed)
    : model_(model),
      schedule_(schedule),
      random_(seed),
      policy_learner_(model.policy),
      critic_learner_(model.critic) {
  if (!schedule.fresh) return;
  policy_learner_.randomise(random_);
  critic_learner_.randomise(random_);
}

void SelfPlay::train_batch() {
  for (int i = 0; i < schedule_.batch; ++i) play_game();
  const float rate = schedule_.rate * std::max(1 - progress(), 0.0F);
  policy_learner_.step(rate, schedule_.decay);
  critic_learner_.step(rate, schedule_.decay);
  games_ += schedule_.batch;
  constexpr int kRecyclingSteps = 500;
  constexpr float kLastRecycling = 0.6F;
  if (schedule_.fresh && games_ / schedule_.batch % kRecyclingSteps == 0 &&
      progress() < kLastRecycling) {
    policy_learner_.recycle_idle_units(random_);
    critic_learner_.recycle_idle_units(random_);
  }
}

void SelfPlay::finish() {
  policy_learner_.clear_unused();
  critic_learner_.clear_unused();
}

void SelfPlay::play_game() {
  World world = dealt_world(random_);
  Activations critic;
  model_.critic.evaluate(critic_features(world, planner_), world.mover, critic, critic);
  steps_.clear();
  while (!world.over()) {
    Step& step = steps_.emplace_back(Step{critic, worth_of(world, critic), {}});
    score_options(world);
    pick_trials(world, critic);
    teach_policy(world.mover);
    const Trial& played = pick_move(step);
    world = played.world;
    critic = played.critic;
    step.factor = std::exchange(world.factor, 1);
  }
  teach_critic();
}

void SelfPlay::score_options(const World& world) {
  static const Activations kBlank;
  list_options(world, planner_, kUsualKickers, options_);
  if (scores_.size() < options_.size()) scores_.resize(options_.size());
  PolicyFeatures features(world, planner_);
  for (std::size_t i = 0; i < options_.size(); ++i) {
    model_.policy.evaluate(features.after(options_[i]), world.mover, i ? scores_[i - 1] : kBlank,
                           scores_[i]);
  }
}

/// The policy's favourites and one other move, each priced by the critic.
void SelfPlay::pick_trials(const World& world, const Activations& critic) {
  const int options = options_.size();
  const auto score = [&](int option) { return score_of(scores_[option]); };
  order_.resize(options);
  std::iota(order_.begin(), order_.end(), 0);
  trial_count_ = std::min(options, kFavourites + 1);
  for (int i = 0; i < trial_count_; ++i) {
    const auto next = i < kFavourites
                          ? std::max_element(order_.begin() + i, order_.end(),
                                             [&](int a, int b) { return score(a) < score(b); })
                          : order_.begin() + i + random_.below(options - i);
    std::swap(order_[i], *next);
    Trial& trial = trials_[i];
    trial.option = order_[i];
    trial.gap = score(order_[0]) - score(trial.option);
    trial.world = world;
    trial.world.play(options_[trial.option]);
    trial.world.settle(planner_);
    if (!trial.world.over()) {
      model_.critic.evaluate(critic_features(trial.world, planner_), trial.world.mover, critic,
                             trial.critic);
    }
    trial.worth = worth_of(trial.world, trial.critic);
  }
}

/// Weighted least squares on the differences between moves, so that the luck of the deal cancels.
void SelfPlay::teach_policy(int role) {
  float weights[kFavourites + 1];
  float errors[kFavourites + 1];
  float total_weight = 0;
  float total_error = 0;
  for (int i = 0; i < trial_count_; ++i) {
    const Trial& trial = trials_[i];
    const float nearness = 1 / (1 + trial.gap / schedule_.focus);
    weights[i] = nearness * nearness;
    errors[i] = -trial.gap - (role == kLandlord ? 1 : -1) * trial.worth.blend(schedule_.greed);
    total_weight += weights[i];
    total_error += weights[i] * errors[i];
  }
  for (int i = 0; i < trial_count_; ++i) {
    const float slope = weights[i] * (errors[i] - total_error / total_weight);
    policy_learner_.add(scores_[trials_[i].option], {slope, 0});
  }
}

const SelfPlay::Trial& SelfPlay::pick_move(Step& step) {
  const float temperature = schedule_.temperature * (1 - progress() / 2);
  float chances[kFavourites + 1];
  float total = 0;
  for (int i = 0; i < trial_count_; ++i)
    total += chances[i] = rough_exp(-trials_[i].gap / temperature);
  for (int i = 0; i < trial_count_; ++i) {
    step.expected.win += chances[i] / total * trials_[i].worth.win;
    step.expected.points += chances[i] / total * trials_[i].worth.points;
  }
  // Now and then any move, so that the critic also knows what follows a mistake.
  constexpr double kStrayChance = 0.03;
  if (random_.unit() < kStrayChance) return trials_[random_.below(trial_count_)];
  step.trace = schedule_.lambda;
  float dart = total * random_.unit();
  int pick = 0;
  while (pick + 1 < trial_count_ && (dart -= chances[pick]) > 0) ++pick;
  return trials_[pick];
}

void SelfPlay::teach_critic() {
  constexpr float kPointsWeight = 0.3F;
  constexpr float kLargestSlope = 4;
  Worth surprise;
  for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) {
    surprise.win = step->expected.win + step->trace * surprise.win - step->estimate.win;
    surprise.points = step->expected.points + step->trace * step->factor * surprise.points -
                      step->estimate.points;
    // The second output is what doublings add to the first.
    const float bonus = std::clamp(surprise.points - surprise.win, -kLargestSlope, kLargestSlope);
    critic_learner_.add(step->critic, {-surprise.win / 2, -kPointsWeight * bonus});
  }
}

}  // namespace vmakni::doudizhu
