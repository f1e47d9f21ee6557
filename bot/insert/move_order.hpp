#pragma once

#include "bot/insert/vectors.hpp"

namespace vmakni::insert {

/// Hands out a node's moves by merit. Most nodes need only the first, so nothing is sorted.
class MoveOrder {
 public:
  /// For one half of the lanes. Merits are from 1 to 2^26.
  void set(int half, const kernel::Vector& merits, LaneSet moves) {
    const std::uint32_t first = half * kernel::kWidth;
    const kernel::Vector keys = merits * kLanes + kernel::Vector{0, 1, 2, 3, 4, 5, 6, 7} + first;
    kernel::store(keys_.data() + first, keys & kernel::where(moves, half, ~0U));
  }

  /// Steps to the next move; false if there is none.
  bool next() {
    // Keys that are not below the current one wrap round to small differences.
    std::uint32_t nearest = 0;
    for (const std::uint32_t key : keys_) nearest = std::max(nearest, key - current_);
    current_ += nearest;
    return current_ != 0;
  }
  Lane lane() const { return static_cast<Lane>(current_ % kLanes); }

 private:
  std::array<std::uint32_t, kLanes> keys_;  // The low bits are the lane, and 0 is no move.
  std::uint32_t current_ = 1U << 31;
};

}  // namespace vmakni::insert
