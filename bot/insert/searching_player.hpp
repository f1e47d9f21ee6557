#pragma once

#include "bot/driver/some_limit.hpp"
#include "bot/driver/state_player.hpp"
#include "bot/insert/search.hpp"

namespace vmakni::insert {

/// What the players that use the safe search have in common.
class SearchingPlayer : public StatePlayer<State> {
 public:
  static std::vector<Setting> with_shared_settings(std::vector<Setting> own) {
    own.push_back(Setting::integer("table", 8, 1, 4096, "megabytes of transposition table"));
    return with_time_settings(std::move(own));
  }

 protected:
  /// For a budget with no limit: about a second's work.
  static constexpr std::int64_t kDefaultNodes = 8000000;

  SearchingPlayer(Search::Mode mode, const Settings& settings)
      : search_(mode), table_megabytes_(settings.integer("table")) {}

  void on_start() override { search_.start(to_tiles(state().deal()), table_megabytes_); }
  int moves_left() const override { return (state().tiles_left() + 1) / 2; }

  Search& search() { return search_; }

  Decision decision_from(const Advice& advice) const {
    Decision decision = decision_for(advice.line.front());
    decision.value = advice.value;
    decision.exact = advice.exact;
    decision.depth = advice.depth;
    for (const Move move : advice.line) decision.line.push_back(state().move_text(move));
    return decision;
  }

 private:
  Search search_;
  int table_megabytes_;
};

}  // namespace vmakni::insert
