#include "bot/gomoku/network.hpp"

#include <algorithm>

#include "bot/driver/cpu.hpp"

namespace vmakni::gomoku {
namespace {

// What stands for 1 in a feature, and in a weight of the head.
constexpr int kFeatureUnit = 64;
constexpr int kWeightUnit = 256;
constexpr auto kCap = static_cast<std::int16_t>(kFeatureCap * kFeatureUnit);

/// The limit keeps every dot product within 32 bits.
std::int16_t to_fixed(float number, int unit) {
  constexpr float kLimit = 1023;
  const float scaled = std::clamp(number * static_cast<float>(unit), -kLimit, kLimit);
  return static_cast<std::int16_t>(scaled + (scaled < 0 ? -0.5F : 0.5F));
}

// One register of features at each CPU level. Left to itself, the compiler makes poor code here.
using ScalarLanes = std::int16_t __attribute__((vector_size(16), may_alias));
using Avx2Lanes = std::int16_t __attribute__((vector_size(32), may_alias));

template <class Lanes>
void clip(Lanes& features, const Lanes& cap) {
  const Lanes zero = {};
  features = features > zero ? features : zero;
  features = features < cap ? features : cap;
}

int dot(const std::array<std::int16_t, kWidth>& a, const std::array<std::int16_t, kWidth>& b) {
  int sum = 0;
  for (int i = 0; i < kWidth; ++i) sum += a[i] * b[i];
  return sum;
}

}  // namespace

Network::Network(const Weights& weights, Rule rule)
    : table_(&LineTable::of(rule)),
      avx2_(use_avx2()),
      rows_(table_->kinds().size()),
      sums_(kMaxPoints + 1),
      serials_(kMaxPoints + 1) {
  const std::array<Variant, 2> variants = {whole_variant(weights, rule, 0),
                                           whole_variant(weights, rule, 1)};
  heads_ = {make_head(variants[0], 0), make_head(variants[1], 1)};
  for (std::size_t kind = 0; kind < rows_.size(); ++kind) {
    const Row exact = line_row(weights, variants, table_->kinds()[kind]);
    for (int i = 0; i < kWidth; ++i) rows_[kind][i] = to_fixed(exact[i], kFeatureUnit);
  }
}

Network::Head Network::make_head(const Variant& variant, int colour) {
  const auto convert = [&](const Row& exact) {
    Features fixed;
    for (int i = 0; i < kWidth; ++i) {
      fixed[(i + colour * kSideWidth) % kWidth] = to_fixed(exact[i], kWeightUnit);
    }
    return fixed;
  };
  Head head;
  for (int unit = 0; unit <= kHidden; ++unit) head.hidden[unit] = convert(variant.hidden[unit]);
  for (int unit = 0; unit < kHidden; ++unit) {
    head.hidden_bias[unit] = to_fixed(variant.hidden_bias[unit], kWeightUnit);
    head.output[unit] = to_fixed(variant.output[unit], kWeightUnit);
  }
  head.policy_slope = convert(variant.policy_slope);
  for (int danger = 0; danger < kDangers; ++danger) {
    head.policy[danger] = convert(variant.policy[danger]);
    for (int side = 0; side < 2; ++side) {
      for (int i = 0; i < ThreatBoard::kNearnesses; ++i) {
        head.nearness[danger][side][i] = to_fixed(variant.nearness[danger][side][i], kLogit);
      }
    }
  }
  return head;
}

void Network::forget_board() { std::fill(serials_.begin(), serials_.end(), 0); }

template <class Lanes>
const Lanes* Network::row(Line line) const {
  return reinterpret_cast<const Lanes*>(&rows_[table_->kind_index(line)]);
}

template <class Lanes>
void Network::update_sum(const ThreatBoard& board, int stone) {
  constexpr int kRegisters = sizeof(Features) / sizeof(Lanes);
  Lanes sum[kRegisters];
  for (int i = 0; i < kRegisters; ++i) sum[i] = reinterpret_cast<Lanes*>(&sums_[stone - 1])[i];
  Lanes caps[2] = {};  // For a point that is not live, and for one that is.
  caps[1] += kCap;
  const auto* const end = board.changes_end(stone);
  for (const auto* change = board.changes_begin(stone); change != end; ++change) {
    const auto old_row = [&](int turn) {
      return row<Lanes>(change->before.lines[(change->direction + turn) & 3]);
    };
    const Lanes *removed = old_row(0), *added = row<Lanes>(change->line);
    const Lanes *a = old_row(1), *b = old_row(2), *c = old_row(3);
    const Lanes old_cap = caps[change->before.threats != 0];
    const Lanes new_cap = caps[change->threats != 0];
    for (int i = 0; i < kRegisters; ++i) {
      const Lanes kept = a[i] + b[i] + c[i];
      Lanes before = kept + removed[i];
      Lanes after = kept + added[i];
      clip(before, old_cap);
      clip(after, new_cap);
      sum[i] += after - before;
    }
  }
  for (int i = 0; i < kRegisters; ++i) reinterpret_cast<Lanes*>(&sums_[stone])[i] = sum[i];
  serials_[stone] = board.serial(stone);
}

template <class Lanes>
int Network::compute_value(const ThreatBoard& board) {
  int known = board.stones();
  while (serials_[known] != board.serial(known)) --known;
  while (known < board.stones()) update_sum<Lanes>(board, ++known);

  const Head& head = heads_[board.to_move()];
  const auto input = [&](int unit) {
    return dot(head.hidden[unit], sums_[known]) / (kFeatureUnit * kPooling);
  };
  std::int64_t total = std::int64_t{input(kHidden)} * kWeightUnit;
  for (int unit = 0; unit < kHidden; ++unit) {
    total += std::int64_t{std::max(input(unit) + head.hidden_bias[unit], 0)} * head.output[unit];
  }
  return std::clamp<std::int64_t>(total * kLogit / (kWeightUnit * kWeightUnit), -kMaxEvaluation,
                                  kMaxEvaluation);
}

template <class Lanes>
void Network::compute_scores(const ThreatBoard& board, const Candidates& candidates, int value,
                             int* scores) const {
  const Head& head = heads_[board.to_move()];
  const int danger = static_cast<int>(candidates.danger);
  const int slope =
      std::clamp(value * kWeightUnit / (kSlopeLogits * kLogit), -kWeightUnit, kWeightUnit);
  Features policy;
  for (int i = 0; i < kWidth; ++i) {
    policy[i] = head.policy[danger][i] + head.policy_slope[i] * slope / kWeightUnit;
  }
  const Square our_last = board.move_ago(2);
  const Square their_last = board.move_ago(1);
  for (const Square square : candidates.squares) {
    const auto& lines = board.cell(square).lines;
    const Lanes *a = row<Lanes>(lines[0]), *b = row<Lanes>(lines[1]);
    const Lanes *c = row<Lanes>(lines[2]), *d = row<Lanes>(lines[3]);
    AlignedFeatures features;
    for (std::size_t i = 0; i < sizeof(Features) / sizeof(Lanes); ++i) {
      Lanes sum = a[i] + b[i] + c[i] + d[i];
      clip(sum, Lanes{} + kCap);
      reinterpret_cast<Lanes*>(&features)[i] = sum;
    }
    *scores++ = dot(features, policy) / (kFeatureUnit * kWeightUnit / kLogit) +
                head.nearness[danger][0][board.nearness(square, our_last)] +
                head.nearness[danger][1][board.nearness(square, their_last)];
  }
}

VMAKNI_AVX2 int Network::compute_value_avx2(const ThreatBoard& board) {
  return compute_value<Avx2Lanes>(board);
}

VMAKNI_AVX2 void Network::compute_scores_avx2(const ThreatBoard& board,
                                              const Candidates& candidates, int value,
                                              int* scores) const {
  compute_scores<Avx2Lanes>(board, candidates, value, scores);
}

int Network::evaluate(const ThreatBoard& board) {
  return avx2_ ? compute_value_avx2(board) : compute_value<ScalarLanes>(board);
}

void Network::score_moves(const ThreatBoard& board, const Candidates& candidates, int value,
                          int* scores) const {
  if (avx2_) return compute_scores_avx2(board, candidates, value, scores);
  compute_scores<ScalarLanes>(board, candidates, value, scores);
}

}  // namespace vmakni::gomoku
