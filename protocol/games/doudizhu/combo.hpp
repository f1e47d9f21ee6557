#pragma once
// What may be played. The generator here is the only definition of the combinations: the referee
// reads a move by finding it among the leads of its own cards.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/games/doudizhu/cards.hpp"

namespace vmakni::doudizhu {

enum class Rules { kDouZero, kBotzone };

/// A body of `length` consecutive ranks from `low`, each held `width` times, and maybe kickers.
/// The default is a pass. The rocket is written as the highest bomb.
struct Combo {
  Cards cards = 0;
  std::uint8_t width = 0;
  std::uint8_t length = 0;
  std::uint8_t kicker_width = 0;  // 0: none, 1: singles, 2: pairs.
  std::uint8_t low = 0;

  bool is_pass() const { return cards == 0; }
  bool is_bomb() const { return width == 4 && length == 1 && kicker_width == 0; }
  int kicker_count() const { return kicker_width ? (width - 2) * length : 0; }
  Cards body() const { return cards == kJokers ? cards : run(low, length) * width; }
  bool same_shape(const Combo& other) const {
    return width == other.width && length == other.length && kicker_width == other.kicker_width;
  }
  /// Everything beats a pass, which stands for the lead.
  bool beats(const Combo& other) const {
    if (same_shape(other)) return low > other.low;
    return other.is_pass() || is_bomb();
  }
};

constexpr Combo kRocket{kJokers, 4, 1, 0, kSmallJoker};
/// By width.
constexpr int kShortestChain[] = {0, 5, 3, 2, 2};

/// A body alone; `kicker_width` only marks the shape, and the caller adds those cards.
constexpr Combo make_combo(int width, int low, int length = 1, int kicker_width = 0) {
  return {run(low, length) * width, static_cast<std::uint8_t>(width),
          static_cast<std::uint8_t>(length), static_cast<std::uint8_t>(kicker_width),
          static_cast<std::uint8_t>(low)};
}

/// These append to `moves`, each move once.
void add_leads(Cards hand, Rules rules, std::vector<Combo>& moves);
/// The leads if `to_beat` is a pass; otherwise the pass, then what beats it, ascending, bombs last.
void add_moves(Cards hand, const Combo& to_beat, Rules rules, std::vector<Combo>& moves);
std::vector<Combo> legal_moves(Cards hand, const Combo& to_beat, Rules rules);

/// The one reading of `cards`; a pass if they are no combination.
Combo classify(Cards cards, Rules rules);
std::string combo_text(const Combo& combo);
/// Throws an InputError that names the cards unless they are a combination, or `pass`.
Combo parse_combo(std::string_view text, Rules rules);

}  // namespace vmakni::doudizhu
