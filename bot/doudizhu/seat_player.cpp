#include "bot/doudizhu/seat_player.hpp"

#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni::doudizhu {

void SeatPlayer::start(int seat, std::uint32_t seed, const Fields& setup) {
  known_ = {};
  random_ = Random(seed);
  known_.seat = parse_integer(std::to_string(seat), 0, kSeats - 1, "a seat");
  known_.table.rules = rules_of(setup);
  known_.hand = in_context("hand", [&] { return parse_cards(setup.get("hand")); });
  const auto texts = split(setup.get("counts", "17,17,17"), ',');
  if (texts.size() != kSeats) throw InputError("counts must be three numbers, joined by commas");
  auto& counts = known_.table.counts;
  for (int i = 0; i < kSeats; ++i) counts[i] = parse_integer(texts[i], 1, kLargestHand, "a count");
  if (counts[0] + counts[1] + counts[2] > size(kDeck)) {
    throw InputError("counts " + quote(setup.get("counts")) + " need more than a deck");
  }
  if (size(known_.hand) != counts[seat]) {
    throw InputError("hand " + quote(setup.get("hand")) + " must have " + texts[seat] + " cards");
  }
}

void SeatPlayer::require_turn(int seat) const {
  const Table& table = known_.table;
  if (table.over()) throw InputError("the game is already over");
  if (table.bidding()) {
    const bool whole =
        table.counts == std::array<int, kSeats>{kDealtCards, kDealtCards, kDealtCards};
    if (!whole || table.rules == Rules::kDouZero || table.auction_winner() != kNobody) {
      throw InputError("the landlord must be shown before play");
    }
  }
  if (seat != table.to_move) {
    throw InputError("it is the turn of seat " + std::to_string(table.to_move) + ", not " +
                     std::to_string(seat));
  }
}

void SeatPlayer::played(int seat, const std::string& text) {
  require_turn(seat);
  Table& table = known_.table;
  if (table.bidding()) return table.bid(table.parse_bid(text));

  const bool own = seat == known_.seat;
  const Combo move = table.parse_move(text, own ? known_.hand : known_.possible_cards(seat));
  const Cards kept = without(known_.known_cards(seat), move.cards);
  if (size(kept + move.cards) > table.counts[seat]) {
    throw InputError("the landlord holds " + cards_text(kept) + ", so cannot hold " + text);
  }
  if (own) known_.hand -= move.cards;
  table.play(move);
  known_.history.push_back(move);
}

void SeatPlayer::shown(const Fields& news) {
  if (!news.has("landlord")) return;
  Table& table = known_.table;
  if (!table.bidding()) throw InputError("the landlord was already shown");
  const int landlord = news.integer("landlord", 0, 0, kSeats - 1);
  const Cards extra = in_context("extra", [&] {
    const Cards cards = parse_cards(news.get("extra"));
    require_one_deck(known_.hand + cards);
    const int dealt = table.counts[0] + table.counts[1] + table.counts[2];
    if (size(cards) > kExtraCards || table.counts[landlord] + size(cards) > kLargestHand ||
        dealt + size(cards) > size(kDeck)) {
      throw InputError(cards_text(cards) + " are too many cards");
    }
    return cards;
  });
  known_.winning_bid = news.integer("stake", 1, 1, kHighestBid);
  table.begin_play(landlord, known_.winning_bid, extra);
  if (landlord == known_.seat) known_.hand += extra;
}

Decision SeatPlayer::choose(Budget& budget) {
  require_turn(known_.seat);
  Decision decision;
  if (known_.table.bidding()) {
    const int amount = choose_bid(budget);
    decision.move = "bid" + std::to_string(amount > known_.table.highest_bid() ? amount : 0);
  } else {
    const auto moves = known_.moves();
    decision.move = combo_text(moves.size() == 1 ? moves[0] : choose_play(budget, decision));
  }
  return decision;
}

}  // namespace vmakni::doudizhu
