#pragma once
// The transposition table of the safe search. Keys are whole boards, so a hit is never false.

#include <vector>

#include "bot/insert/bitboard.hpp"

namespace vmakni::insert {

/// More than any value that a search can reach.
constexpr int kUnbounded = 30000;

struct TableEntry {
  std::uint64_t key;
  std::uint16_t ply;  // Tiles played.
  std::int16_t lower;
  std::int16_t upper;
  std::uint8_t depth;
  std::uint8_t best;  // A lane; kMoves if none is known.

  bool is(std::uint64_t other_key, int other_ply) const {
    return key == other_key && ply == other_ply;
  }
};
static_assert(sizeof(TableEntry) == 16 && kMaxTiles <= 0xffff);

/// Entries near the leaves are many and soon stale. They have a part of their own, which stays in
/// the CPU's cache, and so cannot push out the costly ones either.
class TranspositionTable {
 public:
  /// Forgets everything.
  void reset(std::size_t bytes) {
    deep_size_ = bytes / sizeof(TableEntry);
    entries_.assign(kShallowSize + deep_size_, {});
  }

  /// Where the position is, if it is there at all.
  TableEntry& slot(std::uint64_t key, int ply, bool is_shallow) {
    return entries_[is_shallow ? table_index(key, ply, kShallowSize)
                               : kShallowSize + table_index(key, ply, deep_size_)];
  }

 private:
  static constexpr std::uint64_t kShallowSize = 1 << 14;

  std::vector<TableEntry> entries_;
  std::uint64_t deep_size_ = 0;
};

}  // namespace vmakni::insert
