#pragma once
// Makes a player of a general search, which is any class like this one:
//
//   template <class Toolkit>
//   class Search {
//     static constexpr bool kProves;  // A value that rests on no guess is the game's own.
//     Search(Tree<Toolkit>& tree, const Options& options);
//     Result search(const State& state, int depth);
//   };

#include <memory>
#include <utility>

#include "bot/driver/state_player.hpp"
#include "bot/search/options.hpp"
#include "bot/search/report.hpp"
#include "bot/search/tree.hpp"

namespace vmakni::search {

/// Searches one move deeper at a time, and plays the choice of the last depth that it finished.
template <class Toolkit, class Search>
class SearchPlayer : public StatePlayer<typename Toolkit::State> {
 public:
  explicit SearchPlayer(Options options) : options_(std::move(options)) {}

 private:
  using State = typename Toolkit::State;
  /// When neither a depth nor a budget is given.
  static constexpr std::int64_t kDefaultNodes = 2'000'000;
  /// Under a game clock, a depth that is begun later than this is seldom finished.
  static constexpr double kLastStart = 0.5;

  void on_start() override {
    search_.reset();  // So that two tables never exist at once.
    search_ = std::make_unique<Search>(tree_, options_);
  }

  Decision think(Budget& budget) override {
    const State& root = this->state();
    tree_.begin(root.to_move(), Effort(budget, options_.depth ? Effort::kEndless : kDefaultNodes));
    Decision decision = this->decision_for(tree_.moves(root)[0]);
    const int last_depth = budget.depth_limit(options_.depth ? options_.depth : kMaxDepth);
    for (int depth = 1; depth <= last_depth; ++depth) {
      const std::int64_t guesses = tree_.guesses();
      const Result result = search_->search(root, depth);
      if (tree_.stopped()) break;
      const bool saw_the_end = tree_.guesses() == guesses || is_forced(result);
      decision = describe(result, depth, saw_the_end);
      if (options_.log) log_depth(decision, budget);
      if (this->on_progress) this->on_progress(decision, budget);
      if (saw_the_end || (budget.saves_time() && budget.used() > kLastStart)) break;
    }
    decision.extra.set("evaluations", std::to_string(tree_.evaluations()));
    return decision;
  }

  static bool is_forced(const Result& result) {
    return Search::kProves && !State::kScored && !kHasChance<State> &&
           std::abs(result.value) >= kWin;
  }

  Decision describe(const Result& result, int depth, bool saw_the_end) const {
    Decision decision = this->decision_for(result.move);
    decision.depth = depth;
    decision.value = result.value / Toolkit::kScale;
    decision.exact = saw_the_end && Search::kProves && Toolkit::kSearchesAllMoves;
    decision.extra.set("evaluations", std::to_string(tree_.evaluations()));
    if (is_forced(result)) {
      const int plies = depth - (static_cast<int>(std::abs(result.value)) - kWin);
      report_forced_end(decision, result.value > 0 ? plies : -plies);
    }
    return decision;
  }

  Options options_;
  Tree<Toolkit> tree_;
  std::unique_ptr<Search> search_;
};

template <class Toolkit, template <class> class Search>
PlayerType search_player(const char* name, const char* summary, SettingsOf kind) {
  std::vector<std::string> evaluators;
  for (const auto& evaluator : Toolkit::evaluators()) evaluators.emplace_back(evaluator.name);
  return {name, summary, search_settings(kind, evaluators),
          [evaluators](const Settings& settings) -> std::unique_ptr<Player> {
            return std::unique_ptr<Player>(
                new SearchPlayer<Toolkit, Search<Toolkit>>(read_options(settings, evaluators)));
          }};
}

}  // namespace vmakni::search
