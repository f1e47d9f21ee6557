#pragma once

#include <memory>

#include "bot/driver/state_player.hpp"
#include "bot/search/report.hpp"
#include "bot/search/selective/search.hpp"

namespace vmakni::search {

inline std::vector<Setting> selective_settings(int table_bits) {
  return with_time_settings(
      {Setting::integer("depth", 0, 0, kMaxDepth, "nominal depth to stop at; 0 is no limit"),
       Setting::integer("table-bits", table_bits, 10, 26, "a table has 2^N entries"),
       Setting::flag("log", false, "write a line for each depth to stderr")});
}

template <class Traits>
class SelectivePlayer : public StatePlayer<typename Traits::State> {
 public:
  explicit SelectivePlayer(const Settings& settings)
      : depth_(settings.integer("depth")),
        table_bits_(settings.integer("table-bits")),
        log_(settings.flag("log")) {}

 protected:
  /// When neither a depth nor a budget is given.
  static constexpr std::int64_t kDefaultNodes = 2'000'000;

  void on_start() override {
    // A game that proofs alone have played leaves the search as good as new.
    if (search_ && !search_->has_searched()) return search_->set_traits(Traits(this->state()));
    search_.reset();  // So that two tables never exist at once.
    search_ = std::make_unique<SelectiveSearch<Traits>>(Traits(this->state()), this->state(),
                                                        table_bits_);
  }

  void on_jump() override {}  // The table holds good for any position.

  Decision think(Budget& budget) override {
    Effort effort(budget, depth_ ? Effort::kEndless : budget.nodes() + kDefaultNodes);
    search_->set_root(this->state(), effort);
    const bool has_choice = this->state().legal_moves().size() > 1;
    Decision decision = this->decision_for(search_->best().line[0]);
    int steady_depths = 0;
    for (int depth = 1; depth <= budget.depth_limit(depth_ ? depth_ : kMaxDepth); ++depth) {
      if (!search_->deepen(depth)) return depth == 1 ? decision : describe(depth - 1);
      const std::string earlier_move = decision.move;
      decision = describe(depth);
      steady_depths = decision.move == earlier_move ? steady_depths + 1 : 0;
      if (log_) log_depth(decision, budget);
      if (this->on_progress) this->on_progress(decision, budget);
      // Reductions can hide a sooner win, so the search goes on to twice the length of this one.
      if (decision.exact && depth >= 2 * (kWin - std::abs(search_->best().score))) break;
      if (budget.saves_time() && (!has_choice || budget.used() > last_start(steady_depths))) break;
    }
    return decision;
  }

 private:
  /// Under a game clock: the share of a move's time after which no further depth is begun.
  static double last_start(int steady_depths) {
    constexpr double kInDoubt = 1.0;
    constexpr double kSteady = 0.55;
    return kSteady + (kInDoubt - kSteady) / (1 + steady_depths);
  }

  Decision describe(int depth) const {
    const Variation& best = search_->best();
    Decision decision = this->decision_for(best.line[0]);
    decision.depth = depth;
    decision.value = static_cast<double>(best.score) / Traits::kScale;
    decision.exact = is_mate_score(best.score);
    if (decision.exact) report_forced_end(decision, (best.score > 0 ? kWin : -kWin) - best.score);
    auto state = this->state();
    for (const Move move : best.line) {
      if (state.over()) break;
      decision.line.push_back(state.move_text(move));
      state.play(move);
    }
    return decision;
  }

  int depth_;
  int table_bits_;
  bool log_;
  std::unique_ptr<SelectiveSearch<Traits>> search_;
};

/// The `strong` player of a game that has no prover.
template <class Traits>
PlayerType selective_player() {
  constexpr int kTableBits = 20;
  return {
      "strong", "selective search with a trained evaluation", selective_settings(kTableBits),
      [](const Settings& settings) { return std::make_unique<SelectivePlayer<Traits>>(settings); }};
}

}  // namespace vmakni::search
