#pragma once
// Sets of cards. Suits never matter, so a set is fifteen counts, four bits for each rank:
//
//   rank   14 13 12 11 10  9  8  7 ...  0
//   card    R  B  2  A  K  Q  J  T ...  3
//
// Sets add and subtract as numbers. A set with at most one card of a rank doubles as a set of
// ranks.

#include <cstdint>
#include <string>
#include <string_view>

namespace vmakni::doudizhu {

using Cards = std::uint64_t;

constexpr int kRanks = 15;
constexpr int kAce = 11;
constexpr int kTwo = 12;
constexpr int kSmallJoker = 13;
constexpr int kBigJoker = 14;
constexpr int kDealtCards = 17;
constexpr int kExtraCards = 3;
constexpr int kLargestHand = kDealtCards + kExtraCards;

constexpr Cards kEveryRank = 0x111111111111111;
constexpr Cards kChainRanks = 0x111111111111;  // 3 to A.
constexpr Cards kJokers = 0x110000000000000;
constexpr Cards kDeck = 0x114444444444444;

constexpr Cards card(int rank) { return Cards{1} << 4 * rank; }
constexpr int count(Cards cards, int rank) { return cards >> 4 * rank & 15; }
constexpr int size(Cards cards) {
  constexpr Cards kEvenRanks = 0x0f0f0f0f0f0f0f0f;
  return ((cards + (cards >> 4)) & kEvenRanks) * 0x0101010101010101 >> 56;
}
/// These two need at least one card.
constexpr int lowest(Cards cards) { return __builtin_ctzll(cards) / 4; }
constexpr int highest(Cards cards) { return (63 - __builtin_clzll(cards)) / 4; }

/// The ranks held at least `times` times.
constexpr Cards held(Cards cards, int times) {
  return (cards + (8 - times) * kEveryRank) >> 3 & kEveryRank;
}
constexpr bool contains(Cards whole, Cards part) {
  constexpr Cards kGuards = 8 * kEveryRank;
  return (((whole | kGuards) - part) & kGuards) == kGuards;
}
/// Rank by rank, what is left of `whole` when as much as possible of `part` is taken away.
constexpr Cards without(Cards whole, Cards part) {
  const Cards difference = (whole | 8 * kEveryRank) - part;
  return difference & (difference >> 3 & kEveryRank) * 7;
}

/// Consecutive ranks.
constexpr Cards run(int low, int length) { return (kEveryRank & (card(length) - 1)) << 4 * low; }
constexpr Cards ranks_from(int low) { return kEveryRank & ~(card(low) - 1); }
/// The lowest rank of each run of `length` within `ranks`. Longer runs than one stop at the ace.
constexpr Cards run_starts(Cards ranks, int length) {
  if (length > 1) ranks &= kChainRanks;
  for (int step = 1; step < length && ranks; ++step) ranks &= ranks >> 4;
  return ranks;
}

/// Ascending; empty for no cards.
std::string cards_text(Cards cards);
/// In any order and either case, with `10` for `T` if wanted, and `-` for none. Throws an
/// InputError that names a letter that is no card, or a card held more often than a deck has it.
Cards parse_cards(std::string_view text);
/// Throws an InputError unless one deck has all of `cards`, which may hold a rank 15 times.
void require_one_deck(Cards cards);

}  // namespace vmakni::doudizhu
