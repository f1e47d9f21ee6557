#pragma once
// Finds groups of games that were played before, move for move. Deterministic bots repeat a group
// whenever its opening or deal comes round again, and the copy is no new evidence.

#include <cstdint>
#include <vector>

#include "judge/match/result.hpp"

namespace vmakni {

/// Hashes of a game. A group's are the sums of its games', so their order does not matter.
struct Fingerprint {
  std::uint64_t play = 0;    // Who sat where, the deal, the moves and any fault.
  std::uint64_t result = 0;  // The points.

  Fingerprint& operator+=(const Fingerprint& other);
};

/// Times, bots' own seeds, `info` and stderr are left out.
Fingerprint fingerprint_of(const GameResult& game, bool outside_referee);

/// A set of hashes that stops growing at 16 MB, or about a million entries.
class HashSet {
 public:
  /// False if the hash is in the set already.
  bool insert(std::uint64_t hash);

 private:
  std::uint64_t& slot_for(std::uint64_t hash);

  std::vector<std::uint64_t> slots_;  // Open addressing; 0 marks a free slot.
  std::size_t size_ = 0;
};

}  // namespace vmakni
