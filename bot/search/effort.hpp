#pragma once

#include <cassert>
#include <cstdint>
#include <limits>

#include "bot/driver/budget.hpp"

namespace vmakni::search {

/// A Budget as one search uses it: perhaps only in part, and with an end even if it has no limit.
class Effort {
 public:
  static constexpr std::int64_t kEndless = std::numeric_limits<std::int64_t>::max();

  /// `default_nodes` applies only to a budget with no limit. The search stops once `share` of the
  /// whole is used; with all of it, the budget alone decides.
  explicit Effort(Budget& budget, std::int64_t default_nodes = kEndless, double share = 1)
      : budget_(&budget), cap_(budget.limited() ? kEndless : default_nodes), share_(share) {
    assert(share >= 0 && share <= 1);
  }

  /// Counts a node; false once the search must stop.
  bool spend() {
    constexpr int kNodesBetweenChecks = 256;
    if (stopped_) return false;
    if (!budget_->spend() || (budget_->nodes() % kNodesBetweenChecks == 0 && share_is_spent())) {
      stopped_ = true;
    }
    return !stopped_;
  }

  bool stopped() const { return stopped_; }
  const Budget& budget() const { return *budget_; }

 private:
  bool share_is_spent() const {
    return static_cast<double>(budget_->nodes()) > share_ * static_cast<double>(cap_) ||
           (share_ < 1 && budget_->used() > share_);
  }

  Budget* budget_;
  std::int64_t cap_;
  double share_;
  bool stopped_ = false;
};

}  // namespace vmakni::search
