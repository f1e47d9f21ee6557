#pragma once
// The part of a deal that every seat sees. The referee adds the three hands to it, a player one.

#include <array>
#include <string_view>
#include <vector>

#include "protocol/fields.hpp"
#include "protocol/games/doudizhu/combo.hpp"

namespace vmakni::doudizhu {

constexpr const char* kName = "doudizhu";
constexpr int kSeats = 3;
constexpr int kNobody = -1;
constexpr int kHighestBid = 3;

using Hands = std::array<Cards, kSeats>;

constexpr int next_seat(int seat) { return seat == kSeats - 1 ? 0 : seat + 1; }
/// From the key `rules`.
Rules rules_of(const Fields& setup);

struct Table {
  Rules rules = Rules::kDouZero;
  std::array<int, kSeats> counts{};
  std::vector<int> bids;  // By seat, as far as they go.
  int landlord = kNobody;
  int stake = 1;  // With the doublings so far.
  Cards extra = 0;
  int to_move = 0;
  Combo to_beat;  // A pass when the seat to move leads.
  int last_seat = kNobody;
  Hands played{};
  int landlord_plays = 0;
  int winner = kNobody;  // The seat that went out.

  bool bidding() const { return landlord == kNobody; }
  bool over() const { return winner != kNobody; }
  bool allied(int seat, int other) const { return (seat == landlord) == (other == landlord); }

  int highest_bid() const;
  std::vector<int> legal_bids() const;
  /// Throws an InputError unless `text` is one of them, as in "bid2".
  int parse_bid(std::string_view text) const;
  void bid(int amount);
  /// The landlord once the bids have settled it; otherwise kNobody.
  int auction_winner() const;
  /// The landlord takes the extra cards, and leads.
  void begin_play(int seat, int first_stake, Cards extra_cards);

  /// Throws an InputError that says why, unless the seat to move may play `text` out of `hand`.
  Combo parse_move(std::string_view text, Cards hand) const;
  void play(const Combo& move);
};

}  // namespace vmakni::doudizhu
