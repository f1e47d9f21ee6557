#include "protocol/games/doudizhu/cards.hpp"

#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni::doudizhu {
namespace {

constexpr std::string_view kRankLetters = "3456789TJQKA2BR";

}  // namespace

std::string cards_text(Cards cards) {
  std::string text;
  for (int rank = 0; rank < kRanks; ++rank) text.append(count(cards, rank), kRankLetters[rank]);
  return text;
}

Cards parse_cards(std::string_view text) {
  const std::string letters = upper(join(words(text), ""));
  if (letters == "-") return 0;
  Cards cards = 0;
  for (std::size_t i = 0; i < letters.size(); ++i) {
    const bool ten = letters.compare(i, 2, "10") == 0;
    const std::size_t rank = kRankLetters.find(ten ? 'T' : letters[i]);
    if (rank == std::string_view::npos) {
      throw InputError(quote(letters.substr(i, 1)) + " in " + quote(text) +
                       " is not a card; the cards are " + std::string(kRankLetters));
    }
    i += ten;
    cards += card(rank);
    require_one_deck(cards);
  }
  return cards;
}

void require_one_deck(Cards cards) {
  for (int rank = 0; rank < kRanks; ++rank) {
    if (count(cards, rank) <= count(kDeck, rank)) continue;
    throw InputError("too many of the card " + cards_text(card(rank)) + "; a deck has " +
                     std::to_string(count(kDeck, rank)));
  }
}

}  // namespace vmakni::doudizhu
