#include "protocol/games/doudizhu/combo.hpp"

#include <algorithm>

#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni::doudizhu {
namespace {

/// Completes `combo` in every way with `wanted` more kickers from `ranks`.
void add_kickers(Combo combo, int wanted, Cards ranks, Cards hand, Rules rules,
                 std::vector<Combo>& moves) {
  const bool douzero = rules == Rules::kDouZero;
  if (wanted == 0) {
    if (!douzero || !contains(combo.cards, kJokers)) moves.push_back(combo);
    return;
  }
  while (ranks) {
    const int rank = lowest(ranks);
    ranks &= ranks - 1;
    // Only DouZero's single kickers repeat: up to three, unless they would lengthen the plane.
    const bool touches =
        rank <= kAce && (rank == combo.low - 1 || rank == combo.low + combo.length);
    const int most = douzero && combo.kicker_width == 1
                         ? std::min({wanted, count(hand, rank), touches ? 2 : 3})
                         : 1;
    Combo longer = combo;
    for (int taken = 1; taken <= most; ++taken) {
      longer.cards += card(rank) * combo.kicker_width;
      add_kickers(longer, wanted - taken, ranks, hand, rules, moves);
    }
  }
}

/// Every move of the shape of `shape` whose body starts on one of `starts`.
void add_shape(const Combo& shape, Cards starts, Cards hand, Rules rules,
               std::vector<Combo>& moves) {
  const int kickers = shape.kicker_count();
  if (shape.width * shape.length + shape.kicker_width * kickers > kLargestHand) return;
  for (; starts; starts &= starts - 1) {
    const Combo body = make_combo(shape.width, lowest(starts), shape.length, shape.kicker_width);
    if (kickers == 0) {
      moves.push_back(body);
    } else {
      const Cards ranks = held(hand, shape.kicker_width) & ~run(body.low, body.length);
      add_kickers(body, kickers, ranks, hand, rules, moves);
    }
  }
}

}  // namespace

void add_leads(Cards hand, Rules rules, std::vector<Combo>& moves) {
  for (int width = 1; width <= 4; ++width) {
    const int longest = width == 4 && rules == Rules::kDouZero ? 1 : kRanks;
    for (int length = 1; length <= longest; length = std::max(length + 1, kShortestChain[width])) {
      const Cards starts = run_starts(held(hand, width), length);
      if (!starts) break;
      for (int kicker_width = 0; kicker_width <= (width >= 3 ? 2 : 0); ++kicker_width) {
        add_shape(make_combo(width, 0, length, kicker_width), starts, hand, rules, moves);
      }
    }
  }
  if (contains(hand, kJokers)) moves.push_back(kRocket);
}

void add_moves(Cards hand, const Combo& to_beat, Rules rules, std::vector<Combo>& moves) {
  if (to_beat.is_pass()) return add_leads(hand, rules, moves);
  moves.emplace_back();
  const Cards starts = run_starts(held(hand, to_beat.width), to_beat.length);
  add_shape(to_beat, starts & ranks_from(to_beat.low + 1), hand, rules, moves);
  if (!to_beat.is_bomb()) add_shape(make_combo(4, 0), held(hand, 4), hand, rules, moves);
  if (contains(hand, kJokers)) moves.push_back(kRocket);
}

std::vector<Combo> legal_moves(Cards hand, const Combo& to_beat, Rules rules) {
  std::vector<Combo> moves;
  add_moves(hand, to_beat, rules, moves);
  return moves;
}

Combo classify(Cards cards, Rules rules) {
  if (size(cards) > kLargestHand) return {};
  for (const Combo& combo : legal_moves(cards, {}, rules)) {
    if (combo.cards == cards) return combo;
  }
  return {};
}

std::string combo_text(const Combo& combo) {
  return combo.is_pass() ? "pass" : cards_text(combo.cards);
}

Combo parse_combo(std::string_view text, Rules rules) {
  if (lower(trim(text)) == "pass") return {};
  const Cards cards = parse_cards(text);
  if (!cards) throw InputError("a move is some cards, or pass");
  const Combo combo = classify(cards, rules);
  if (combo.is_pass()) {
    throw InputError(cards_text(cards) + " is no combination under the " +
                     (rules == Rules::kDouZero ? "douzero" : "botzone") + " rules");
  }
  return combo;
}

}  // namespace vmakni::doudizhu
