#include "bot/doudizhu/features.hpp"

#include <algorithm>

namespace vmakni::doudizhu {
namespace {

/// Packs small numbers into a word, with one feature for each value.
class Word {
 public:
  Word& one_of(int values, int value) {
    bits_ |= std::uint64_t{1} << (used_ + std::clamp(value, 0, values - 1));
    used_ += values;
    return *this;
  }
  /// Zero has no feature.
  Word& up_to(int most, int value) {
    bits_ |= (std::uint64_t{1} << std::min(value, most) >> 1) << used_;
    used_ += most;
    return *this;
  }
  Word& flag(bool set) { return up_to(1, set); }
  operator std::uint64_t() const { return bits_; }

 private:
  std::uint64_t bits_ = 0;
  int used_ = 0;
};

/// Small hands differ by every card, large ones hardly.
constexpr int kSizeClasses = 13;
int size_class(Cards hand) {
  const int cards = size(hand);
  return cards <= 8 ? cards : std::min(4 + (cards + 1) / 2, kSizeClasses);
}

std::uint64_t card_features(Cards cards) {
  return held(cards, 1) | held(cards, 2) << 1 | held(cards, 3) << 2 | held(cards, 4) << 3;
}

bool threatened(const Threat& threat, int width, int low, int length) {
  return width * length <= threat.most_cards &&
         ((run_starts(held(threat.hands[0], width), length) |
           run_starts(held(threat.hands[1], width), length)) &
          ranks_from(low + 1));
}

/// Three words: the cards, their groups, and a summary against `threat`.
void describe_hand(const Plan& plan, const Threat& threat, std::uint64_t* words) {
  const Cards planes = run_starts(plan.trios, 2) * run(0, 2);
  const Cards lone_trios = plan.trios & ~held(planes, 1);
  int losers = size((plan.singles & threat.beaten[1]) + (plan.pairs & threat.beaten[2]) +
                    (lone_trios & threat.beaten[3]));
  Cards straight_tops = 0;
  int longest = 0;
  for (int i = 0; i < plan.straight_count; ++i) {
    const auto [low, length] = plan.straights[i];
    straight_tops |= card(low + length - 1);
    longest = std::max(longest, length - kShortestChain[1] + 1);
    losers += threatened(threat, 1, low, length);
  }
  if (plan.pair_chains) {
    losers += threatened(threat, 2, lowest(plan.pair_chains), size(plan.pair_chains));
  }
  const Cards top_cards = plan.hand & ~(threat.beaten[1] * 15);
  words[0] = card_features(plan.hand);
  words[1] = plan.singles | plan.pairs << 1 | straight_tops << 2 |
             (plan.pair_chains & ~(plan.pair_chains >> 4)) << 3;
  words[2] = Word()
                 .one_of(10, plan.turns)
                 .up_to(kSizeClasses, size_class(plan.hand))
                 .one_of(8, losers)
                 .up_to(4, size(plan.singles & threat.beaten[1]))
                 .up_to(4, size(top_cards))
                 .up_to(3, size(held(plan.hand, 2) & ~threat.beaten[2]))
                 .up_to(3, longest)
                 .up_to(3, plan.kickers)
                 .up_to(2, size(held(plan.hand, 4)) + contains(plan.hand, kJokers))
                 .flag(contains(plan.hand, kJokers))
                 .flag(size(plan.trios) > plan.kickers)
                 .flag(lone_trios & ~threat.beaten[3])
                 .flag(planes)
                 .flag(!plan.whole.is_pass());
}

/// Whose turn it is, and whose move of what shape and rank is to be beaten.
std::uint64_t describe_trick(int mover, int last, const Combo& move) {
  Word word;
  word.one_of(kSeats * kSeats, mover * kSeats + (last == kNobody ? mover : last));
  if (move.is_pass()) return word;
  const int shape = shape_of(move);
  return word.one_of(kShapes, shape)
      .one_of(3 * kRanks, std::min(shape, 2) * kRanks + move.low + move.length - 1);
}

Threat unseen_threat(const World& world) {
  const Hands& hands = world.hands;
  const int most_cards =
      world.mover == kLandlord ? std::max(size(hands[1]), size(hands[2])) : size(hands[kLandlord]);
  return {hands[0] + hands[1] + hands[2] - hands[world.mover], 0, most_cards};
}

Word& add_stakes(Word& word, const World& world) {
  const bool springs = world.springs && world.for_points;
  return word.flag(world.for_points)
      .flag(world.springs)
      .flag(springs && world.peasant_plays == 0)
      .flag(springs && world.landlord_plays <= 1);
}

/// Four words: what the next seat and the one before have played and passed on.
void describe_history(const World& world, std::uint64_t* words) {
  const auto rank = [](int from_one) { return card(from_one) >> 4; };
  const Cards shown = world.mover == kLandlord ? 0 : world.history.shown;
  words[2] = held(shown, 1) | held(shown, 2) << 1;
  for (int side = 0; side < 2; ++side) {
    const History::Role& seen = world.history.roles[(world.mover + 1 + side) % kSeats];
    words[side] = card_features(seen.played);
    words[2] |= rank(seen.latest[0]) << (2 + side);
    words[3] |= (rank(seen.passed[0]) | rank(seen.passed[1]) << 2) << side;
  }
}

/// What the history says of the chance that `top` is beaten, and what is at stake.
std::uint64_t describe_answers(const World& world, const Combo& move, const Combo& top) {
  const Cards rest = world.hands[world.mover] - move.cards;
  const int shape = shape_of(top);
  const auto side_of_top = [&](int rank) { return rank ? 1 + (rank > top.low + 1) : 0; };
  Word word;
  for (int role = 0; role < kSeats; ++role) {
    const History::Role seen = role == world.mover ? History::Role{} : world.history.roles[role];
    word.up_to(2, side_of_top(seen.passed[shape]))
        .up_to(2, side_of_top(seen.latest[shape]))
        .flag(seen.lead == shape + 1)
        .up_to(kShapes, seen.lead);
  }
  return add_stakes(word, world)
      .flag(world.mover != kLandlord && can_follow(world.history.shown, top))
      .flag(world.for_points && move.is_bomb())
      .flag(world.for_points && (held(rest, 4) || contains(rest, kJokers)));
}

}  // namespace

Threat::Threat(Cards one, Cards other, int most) : hands{one, other}, most_cards(most) {
  for (int width = 1; width <= std::min(3, most_cards); ++width) {
    const Cards ranks = held(one, width) | held(other, width);
    if (ranks) beaten[width] = run(0, highest(ranks));
  }
}

PolicyFeatures::PolicyFeatures(const World& world, Planner& planner)
    : world_(world), planner_(planner), threat_(unseen_threat(world)) {
  const Plan& plan = planner(world.hands[world.mover]);
  turns_ = plan.turns;
  cost_ = plan.cost;
  features_[3] = card_features(threat_.hands[0]);
  Word counts;
  for (int role = 0; role < kSeats; ++role) {
    counts.up_to(kSizeClasses, role == world.mover ? 0 : size_class(world.hands[role]));
  }
  features_[4] = counts.up_to(3, size(held(threat_.hands[0], 4)))
                     .flag(contains(threat_.hands[0], kJokers))
                     .flag(world.to_beat.is_pass());
  describe_history(world, &features_[7]);
}

const Features& PolicyFeatures::after(const Combo& move) {
  const int mover = world_.mover;
  const Plan& plan = planner_(world_.hands[mover] - move.cards);
  describe_hand(plan, threat_, features_.data());
  const Combo& top = move.is_pass() ? world_.to_beat : move;
  features_[5] = describe_trick(mover, move.is_pass() ? world_.last : mover, top);

  const Cards unseen = threat_.hands[0];
  const Cards answers = run_starts(held(unseen, top.width), top.length) & ranks_from(top.low + 1);
  const int cards = size(top.cards);
  constexpr int kCostStep = 4;
  constexpr int kCostClasses = 10;
  Word word;
  word.one_of(7, cards > threat_.most_cards ? 0 : size(answers))
      .one_of(5, plan.turns - turns_ + 2)
      .one_of(kCostClasses, (plan.cost - cost_ + kCostStep * kCostClasses / 2) / kCostStep)
      .up_to(6, std::max(cards - 4, 0))
      .flag(move.is_pass())
      .flag(move.is_bomb())
      .flag(can_follow(plan.hand, top))
      .flag(can_follow(plan.hand & ~(threat_.beaten[std::min<int>(top.width, 3)] * 15), top));
  for (int role = 0; role < kSeats; ++role) {
    const int spare = size(world_.hands[role]) - cards;
    // The share of the unseen cards that would let this seat go out on the move, in quarters.
    const bool may_go_out = role != mover && spare == 0 && answers;
    word.flag(role != mover && spare < 0)
        .up_to(4, may_go_out ? 1 + 4 * size(answers) / size(held(unseen, top.width)) : 0);
  }
  features_[6] = word;
  features_[11] = describe_answers(world_, move, top);
  return features_;
}

Features critic_features(const World& world, Planner& planner) {
  const Hands& hands = world.hands;
  const Threat threats[] = {{hands[1], hands[2], kLargestHand},
                            {hands[kLandlord], 0, kLargestHand}};
  const Combo& top = world.to_beat;
  Features features{};
  Word word;
  for (int role = 0; role < kSeats; ++role) {
    const Plan& plan = planner(hands[role]);
    const Threat& threat = threats[role != kLandlord];
    describe_hand(plan, threat, &features[3 * role]);
    const bool follows = !top.is_pass() && can_follow(hands[role], top);
    const Cards intact[] = {0, plan.singles, plan.pairs, plan.trios, 0};
    const Cards safe = hands[role] & ~(threat.beaten[std::min<int>(top.width, 3)] * 15);
    // Whether the seat before could lead something on which this one goes out.
    const Cards feeder = hands[(role + 2) % kSeats];
    const Combo& whole = plan.whole;
    word.flag(follows)
        .flag(follows && top.length == 1 && (intact[top.width] & ranks_from(top.low + 1)))
        .flag(follows && can_follow(safe, top))
        .flag(!whole.is_pass() && !top.is_pass() && whole.beats(top))
        .flag(!whole.is_pass() && (held(feeder, whole.width) & run(0, whole.low)));
  }
  features[9] = describe_trick(world.mover, world.last, top);
  features[10] = add_stakes(word, world);
  return features;
}

}  // namespace vmakni::doudizhu
