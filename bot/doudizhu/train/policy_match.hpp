#pragma once

#include "bot/doudizhu/model.hpp"

namespace vmakni::doudizhu {

struct MatchScore {
  struct Estimate {
    double mean;
    double margin;  // Of the 95% interval, over deals.
  };
  Estimate wp;
  Estimate adp;  // At a first stake of 1.
};

/// `model` against `opponent`, by their policies alone, on fixed deals that are each played with
/// the sides exchanged. A hundred times as fast as a match with search, so it can show progress.
MatchScore play_policies(const Model& model, const Model& opponent, Rules rules, bool for_points,
                         int deals);

}  // namespace vmakni::doudizhu
