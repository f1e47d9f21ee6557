#include "protocol/games/doudizhu/deal.hpp"

#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni::doudizhu {
namespace {

Cards parse_sized(const std::string& text, int least, int most, const std::string& what) {
  const Cards cards = in_context(what, [&] { return parse_cards(text); });
  if (size(cards) < least || size(cards) > most) {
    throw InputError(what + ", " + quote(text) + ", has " + std::to_string(size(cards)) +
                     " cards, and must have " + std::to_string(least) +
                     (least < most ? " to " + std::to_string(most) : ""));
  }
  return cards;
}

}  // namespace

Deal shuffled_deal(Random& dealer) {
  std::array<int, size(kDeck)> ranks{};
  for (int i = 0; i < size(kDeck); ++i) ranks[i] = i / 4;
  ranks.back() = kBigJoker;
  dealer.shuffle(ranks);
  Deal deal;
  for (int i = 0; i < size(kDeck); ++i) {
    (i < kSeats * kDealtCards ? deal.hands[i / kDealtCards] : deal.extra) += card(ranks[i]);
  }
  return deal;
}

Deal parse_deal(const Fields& setup) {
  const bool whole = setup.has("extra");
  if (!setup.has("hands") || whole == setup.has("landlord")) {
    throw InputError(
        "give hands=H0,H1,H2 with either extra=CARDS (a whole deal) or landlord=SEAT (play starts "
        "at once)");
  }
  const auto texts = split(setup.get("hands"), ',');
  if (texts.size() != kSeats) {
    throw InputError("hands " + quote(setup.get("hands")) + " must be three, joined by commas");
  }
  Deal deal;
  for (int seat = 0; seat < kSeats; ++seat) {
    deal.hands[seat] =
        parse_sized(texts[seat], whole ? kDealtCards : 1, whole ? kDealtCards : kLargestHand,
                    "the hand of seat " + std::to_string(seat));
  }
  if (whole) {
    deal.extra = parse_sized(setup.get("extra"), kExtraCards, kExtraCards, "extra");
  } else {
    deal.landlord = setup.integer("landlord", 0, 0, kSeats - 1);
  }
  in_context("the deal",
             [&] { require_one_deck(deal.hands[0] + deal.hands[1] + deal.hands[2] + deal.extra); });
  return deal;
}

Fields complete_setup(const Fields& given, Random* dealer) {
  given.allow_only({"rules", "hands", "extra", "landlord"});
  Fields setup = {{"rules", rules_of(given) == Rules::kDouZero ? "douzero" : "botzone"}};
  const bool undealt = !given.has("hands") && !given.has("extra") && !given.has("landlord");
  const Deal deal = undealt && dealer ? shuffled_deal(*dealer) : parse_deal(given);
  setup.set("hands", cards_text(deal.hands[0]) + "," + cards_text(deal.hands[1]) + "," +
                         cards_text(deal.hands[2]));
  if (deal.extra) {
    setup.set("extra", cards_text(deal.extra));
  } else {
    setup.set("landlord", std::to_string(deal.landlord));
  }
  return setup;
}

}  // namespace vmakni::doudizhu
