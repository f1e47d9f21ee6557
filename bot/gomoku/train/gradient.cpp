#include "bot/gomoku/train/gradient.hpp"

#include <algorithm>
#include <cmath>

#include "bot/driver/cpu.hpp"

namespace vmakni::gomoku {
namespace {

/// The policy's part in the loss, beside 1 for the value.
constexpr float kPolicyWeight = 0.15F;

/// In lanes, so that it vectorises with the same rounding on every CPU.
float dot(const Row& a, const Row& b) {
  using Lanes = float __attribute__((vector_size(32), aligned(4)));
  const auto* x = reinterpret_cast<const Lanes*>(a.data());
  const auto* y = reinterpret_cast<const Lanes*>(b.data());
  Lanes sum{};
  for (int i = 0; i < kWidth / 8; ++i) sum += x[i] * y[i];
  return (sum[0] + sum[4]) + (sum[1] + sum[5]) + ((sum[2] + sum[6]) + (sum[3] + sum[7]));
}

void add_scaled(Row& __restrict to, const Row& __restrict from, float factor) {
  for (int i = 0; i < kWidth; ++i) to[i] += factor * from[i];
}

/// Turns a row with Black's side first into one with `colour`'s first, or back.
Row seen_by(int colour, Row row) {
  if (colour == 1)
    std::swap_ranges(row.begin(), row.begin() + kSideWidth, row.begin() + kSideWidth);
  return row;
}

class Pass {
 public:
  Pass(const Weights& weights, Rule rule, Loss& loss)
      : weights_(weights),
        rule_(rule),
        kinds_(LineTable::of(rule).kinds()),
        loss_(loss),
        variants_{whole_variant(weights, rule, 0), whole_variant(weights, rule, 1)},
        slots_(kinds_.size(), -1) {
    used_.reserve(kinds_.size());
  }

  void learn(const Sample& sample) {
    const Row pooled = seen_by(sample.to_move, find_features(sample));
    Row pooled_gradient{};
    const float value = learn_value(sample, pooled, pooled_gradient);
    const Row policy = learn_policy(sample, value);
    const Row shared = seen_by(sample.to_move, pooled_gradient);
    for (std::size_t p = 0; p < sample.points.size(); ++p) {
      Row gradient;
      for (int i = 0; i < kWidth; ++i) {
        const float full = shared[i] + score_gradients_[p] * policy[i];
        gradient[i] =
            full * static_cast<float>((features_[p][i] > 0) & (features_[p][i] < kFeatureCap));
      }
      for (const int kind : sample.points[p].kinds) {
        add_scaled(used_[slots_[kind]].gradient, gradient, 1);
      }
    }
  }

  void hand_over(Weights& gradient) {
    for (const UsedLine& line : used_) {
      for (int side = 0; side < 2; ++side) {
        for (int other = 0; other < 2; ++other) {
          const int shape = static_cast<int>(line.kind->shape[side ^ other]);
          SideRow& by_pattern = gradient.pattern[other][line.kind->pattern[side ^ other]];
          SideRow& by_shape = gradients_[side].shape[other][shape];
          for (int i = 0; i < kSideWidth; ++i)
            by_pattern[i] += line.gradient[side * kSideWidth + i];
          for (int i = 0; i < kSideWidth; ++i) by_shape[i] += line.gradient[side * kSideWidth + i];
        }
      }
    }
    for (int colour = 0; colour < 2; ++colour) {
      for (Variant* part : {&gradient.common, &gradient.variants[variant_index(rule_, colour)]}) {
        const float* own = numbers_of(gradients_[colour]);
        for (int i = 0; i < kCountOf<Variant>; ++i) numbers_of(*part)[i] += own[i];
      }
    }
  }

 private:
  struct alignas(64) UsedLine {
    Row row;
    Row gradient;
    const LineKind* kind;
  };

  const Row& row(int kind) {
    if (slots_[kind] < 0) {
      slots_[kind] = used_.size();
      used_.push_back({line_row(weights_, variants_, kinds_[kind]), {}, &kinds_[kind]});
    }
    return used_[slots_[kind]].row;
  }

  /// Returns the features pooled.
  Row find_features(const Sample& sample) {
    Row pooled{};
    for (std::size_t p = 0; p < sample.points.size(); ++p) {
      const auto& kinds = sample.points[p].kinds;
      const Row &a = row(kinds[0]), &b = row(kinds[1]), &c = row(kinds[2]), &d = row(kinds[3]);
      Row features;
      for (int i = 0; i < kWidth; ++i) {
        const float sum = a[i] + b[i] + c[i] + d[i];
        const float positive = sum > 0 ? sum : 0;
        features[i] = positive < kFeatureCap ? positive : kFeatureCap;
      }
      features_[p] = features;
      add_scaled(pooled, features, 1.0F / kPooling);
    }
    return pooled;
  }

  /// Returns the value, in logits.
  float learn_value(const Sample& sample, const Row& pooled, Row& feature_gradient) {
    const Variant& head = variants_[sample.to_move];
    Variant& gradient = gradients_[sample.to_move];
    std::array<float, kHidden> hidden;
    float value = dot(head.hidden[kHidden], pooled);
    for (int unit = 0; unit < kHidden; ++unit) {
      hidden[unit] = std::max(dot(head.hidden[unit], pooled) + head.hidden_bias[unit], 0.0F);
      value += hidden[unit] * head.output[unit];
    }
    const float error = 1 / (1 + std::exp(-value)) - sample.target;
    loss_.value +=
        std::log1p(std::exp(-std::abs(value))) + std::max(value, 0.0F) - sample.target * value;
    ++loss_.values;

    const auto back = [&](int unit, float unit_error) {
      add_scaled(gradient.hidden[unit], pooled, unit_error);
      add_scaled(feature_gradient, head.hidden[unit], unit_error / kPooling);
    };
    back(kHidden, error);
    for (int unit = 0; unit < kHidden; ++unit) {
      if (hidden[unit] == 0) continue;
      gradient.output[unit] += error * hidden[unit];
      gradient.hidden_bias[unit] += error * head.output[unit];
      back(unit, error * head.output[unit]);
    }
    return value;
  }

  /// Fills score_gradients_, and returns the row that scored the moves, Black's side first.
  Row learn_policy(const Sample& sample, float value) {
    std::fill_n(score_gradients_.begin(), sample.points.size(), 0);
    if (sample.best < 0) return {};
    const int danger = static_cast<int>(sample.danger);
    const Variant& head = variants_[sample.to_move];
    Variant& gradient = gradients_[sample.to_move];
    const float slope = std::clamp(value / kSlopeLogits, -1.0F, 1.0F);
    Row policy = head.policy[danger];
    add_scaled(policy, head.policy_slope, slope);
    policy = seen_by(sample.to_move, policy);

    std::array<float, kMaxPoints> odds;
    for (int p = 0; p < sample.candidates; ++p) {
      const auto& nearness = sample.points[p].nearness;
      odds[p] = dot(policy, features_[p]) + head.nearness[danger][0][nearness[0]] +
                head.nearness[danger][1][nearness[1]];
    }
    const auto first_choice = std::max_element(odds.begin(), odds.begin() + sample.candidates);
    const float top = *first_choice;
    loss_.hits += first_choice - odds.begin() == sample.best;
    loss_.policy += top - odds[sample.best];
    float total = 0;
    for (int p = 0; p < sample.candidates; ++p) total += odds[p] = std::exp(odds[p] - top);
    loss_.policy += std::log(total);
    ++loss_.policies;

    Row policy_gradient{};
    for (int p = 0; p < sample.candidates; ++p) {
      const float error = kPolicyWeight * (odds[p] / total - static_cast<float>(p == sample.best));
      score_gradients_[p] = error;
      add_scaled(policy_gradient, features_[p], error);
      for (int side = 0; side < 2; ++side) {
        gradient.nearness[danger][side][sample.points[p].nearness[side]] += error;
      }
    }
    policy_gradient = seen_by(sample.to_move, policy_gradient);
    add_scaled(gradient.policy[danger], policy_gradient, 1);
    add_scaled(gradient.policy_slope, policy_gradient, slope);
    return policy;
  }

  const Weights& weights_;
  Rule rule_;
  const std::vector<LineKind>& kinds_;
  Loss& loss_;
  std::array<Variant, 2> variants_;
  std::array<Variant, 2> gradients_{};
  std::vector<int> slots_;  // Where each kind of line is in used_; most are never met.
  std::vector<UsedLine> used_;
  alignas(64) std::array<Row, kTrainingSize * kTrainingSize> features_;
  std::array<float, kTrainingSize * kTrainingSize> score_gradients_;
};

void run_pass(Pass& pass, std::span<const Sample* const> samples, Weights& gradient) {
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (i + 2 < samples.size()) __builtin_prefetch(samples[i + 2]);
    if (i + 1 < samples.size()) __builtin_prefetch(samples[i + 1]->points.data());
    pass.learn(*samples[i]);
  }
  pass.hand_over(gradient);
}

VMAKNI_AVX2 void run_pass_avx2(Pass& pass, std::span<const Sample* const> samples,
                               Weights& gradient) {
  run_pass(pass, samples, gradient);
}

}  // namespace

void add_gradient(const Weights& weights, Rule rule, std::span<const Sample* const> samples,
                  Weights& gradient, Loss& loss) {
  Pass pass(weights, rule, loss);
  (use_avx2() ? run_pass_avx2 : run_pass)(pass, samples, gradient);
}

}  // namespace vmakni::gomoku
