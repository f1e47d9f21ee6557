#pragma once
// What the exact solvers share: their result and their table.

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <vector>

#include "protocol/games/state.hpp"

namespace vmakni::search {

/// What a solver has shown of a position's value for the seat to move.
struct Proof {
  int lower;
  int upper;
  Move move;                 // Reaches `lower`.
  int depth = 0;             // Plies that the proof looks ahead at most, where that is known.
  bool good_enough = false;  // Although the bounds differ, the move is one to play.
};

/// Proved bounds on values. A bucket keeps the entry that took the most work, and the newest. The
/// high bits of a hash choose the bucket, and an entry keeps as many low bits as fit in a `Check`.
template <class Check>
class ProofTable {
 public:
  static constexpr int kUnknown = 255;
  static constexpr Move kNoHint = 15;

  struct Entry {
    Check check;
    std::int32_t lower : 9;
    std::int32_t upper : 9;
    std::uint32_t move : 4;
    std::uint32_t work : 5;  // To base 2, of the nodes that it took.
    std::uint32_t used : 1;
  };

  /// 2^table_bits entries, for hashes of `hash_bits`.
  ProofTable(int table_bits, int hash_bits)
      : buckets_(std::size_t{1} << (table_bits - 1)), shift_(hash_bits - table_bits + 1) {
    assert(table_bits >= 2 && table_bits <= hash_bits);
    used_buckets_.reserve(most_listed());
  }

  /// Takes time in proportion to what was stored, so a game after a short one starts at once.
  void forget() {
    if (used_buckets_.size() == most_listed()) {
      std::fill(buckets_.begin(), buckets_.end(), Bucket{});
    } else {
      for (const std::uint32_t index : used_buckets_) buckets_[index] = {};
    }
    used_buckets_.clear();
  }

  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&buckets_[hash >> shift_]); }

  /// An entry that knows nothing, if there is none.
  Entry find(std::uint64_t hash) const {
    for (const Entry& entry : buckets_[hash >> shift_].entries) {
      if (entry.check == static_cast<Check>(hash) && entry.used) return entry;
    }
    return {static_cast<Check>(hash), -kUnknown, kUnknown, kNoHint, 0, 1};
  }

  /// Adds to `entry`, as find() gave it, the outcome of a test for a value of `beta` or more.
  void store(std::uint64_t hash, Entry entry, int value, int beta, Move move, std::int64_t nodes) {
    assert(value >= -kUnknown && value <= kUnknown && move <= kNoHint);
    constexpr int kMostWork = 31;
    entry.work = std::clamp<int>(63 - __builtin_clzll(nodes + 1), entry.work, kMostWork);
    if (value >= beta) {
      entry.lower = value;
      entry.move = move;
    } else {
      entry.upper = value;
    }
    auto& [costliest, newest] = buckets_[hash >> shift_].entries;
    if (!costliest.used && used_buckets_.size() < most_listed()) {
      used_buckets_.push_back(static_cast<std::uint32_t>(hash >> shift_));
    }
    const bool stale = !costliest.used || costliest.check == entry.check;
    if (!stale && entry.work < costliest.work) {
      newest = entry;
      return;
    }
    if (!stale) newest = costliest;
    costliest = entry;
  }

 private:
  struct alignas(2 * sizeof(Entry)) Bucket {
    std::array<Entry, 2> entries;
  };

  /// Beyond this many, it is quicker to clear the whole table.
  std::size_t most_listed() const { return buckets_.size() / 16; }

  std::vector<Bucket> buckets_;
  std::vector<std::uint32_t> used_buckets_;
  int shift_;
};

}  // namespace vmakni::search
