#include "protocol/games/doudizhu/game.hpp"

#include <algorithm>
#include <utility>

#include "protocol/error.hpp"
#include "protocol/games/doudizhu/deal.hpp"
#include "protocol/text.hpp"

namespace vmakni::doudizhu {
namespace {

std::string cards_or_dash(Cards cards) { return cards ? cards_text(cards) : "-"; }
std::string seat_or_dash(int seat) { return seat == kNobody ? "-" : std::to_string(seat); }

/// The pass, then by number of cards, then card by card.
bool listed_before(const Combo& one, const Combo& other) {
  if (size(one.cards) != size(other.cards)) return size(one.cards) < size(other.cards);
  if (one.cards == other.cards) return false;
  const int rank = lowest(one.cards ^ other.cards);
  return count(one.cards, rank) > count(other.cards, rank);
}

class Referee : public Game {
 public:
  explicit Referee(const Fields& setup) : deal_(parse_deal(setup)), hands_(deal_.hands) {
    table_.rules = rules_of(setup);
    for (int seat = 0; seat < kSeats; ++seat) table_.counts[seat] = size(hands_[seat]);
    if (deal_.landlord != kNobody) {
      crown(deal_.landlord);
    } else if (table_.rules == Rules::kDouZero) {
      crown(0);
    }
  }

  std::unique_ptr<Game> clone() const override { return std::make_unique<Referee>(*this); }
  int to_move() const override { return table_.to_move; }
  bool over() const override { return table_.over(); }

  std::vector<std::string> legal() const override {
    std::vector<std::string> texts;
    if (table_.bidding()) {
      for (const int amount : table_.legal_bids()) texts.push_back("bid" + std::to_string(amount));
    } else if (!over()) {
      auto moves = plays();
      std::sort(moves.begin(), moves.end(), listed_before);
      for (const Combo& move : moves) texts.push_back(combo_text(move));
    }
    return texts;
  }

  std::string play(const std::string& text) override {
    if (over()) throw InputError("the game is already over");
    if (table_.bidding()) {
      const int amount = table_.parse_bid(text);
      bid(amount);
      return "bid" + std::to_string(amount);
    }
    const Combo move = table_.parse_move(text, hands_[to_move()]);
    lay(move);
    return combo_text(move);
  }

  std::uint64_t perft(int depth) const override {
    if (depth == 0) return 1;
    if (over()) return 0;
    std::uint64_t total = 0;
    if (table_.bidding()) {
      for (const int amount : table_.legal_bids()) {
        Referee next = *this;
        next.bid(amount);
        total += next.perft(depth - 1);
      }
      return total;
    }
    if (depth == 1) return plays().size();
    for (const Combo& move : plays()) {
      Referee next = *this;
      next.lay(move);
      total += next.perft(depth - 1);
    }
    return total;
  }

  std::vector<double> points() const override {
    if (!over()) return {0, 0, 0};
    return settlement(table_.landlord, table_.winner == table_.landlord);
  }

  std::vector<double> points_after_fault(int seat) const override {
    if (table_.bidding()) return settlement(seat, false);
    return settlement(table_.landlord, seat != table_.landlord);
  }

  std::string reason() const override { return "out"; }

  int side(int seat) const override {
    // The peasants' side bears the number of the seat after the landlord.
    return table_.bidding() || seat == table_.landlord ? seat : next_seat(table_.landlord);
  }

  std::string role(int seat) const override {
    if (table_.bidding()) return "";
    return seat == table_.landlord ? "landlord" : "peasant";
  }

  std::string view(int viewer) const override {
    std::vector<std::string> hands;
    std::vector<std::string> counts;
    for (int seat = 0; seat < kSeats; ++seat) {
      const bool open = viewer == kSpectator || viewer == seat || !hands_[seat];
      hands.push_back(open ? cards_or_dash(hands_[seat]) : "?");
      counts.push_back(std::to_string(table_.counts[seat]));
    }
    const bool extra_open = viewer == kSpectator || !table_.bidding();
    return "hands=" + join(hands, ",") + " counts=" + join(counts, ",") +
           " landlord=" + seat_or_dash(table_.landlord) + " stake=" + std::to_string(table_.stake) +
           " extra=" + (extra_open ? cards_or_dash(deal_.extra) : "?") +
           " last=" + cards_or_dash(table_.to_beat.cards) +
           " last_seat=" + seat_or_dash(table_.last_seat);
  }

  Fields setup_for(int seat) const override {
    std::vector<std::string> counts;
    for (const Cards hand : deal_.hands) counts.push_back(std::to_string(size(hand)));
    return {{"rules", table_.rules == Rules::kDouZero ? "douzero" : "botzone"},
            {"hand", cards_text(deal_.hands[seat])},
            {"counts", join(counts, ",")}};
  }

  Fields shown() const override {
    if (table_.bidding() || table_.landlord_plays > 0) return {};
    return {{"landlord", std::to_string(table_.landlord)},
            {"stake", std::to_string(table_.stake)},
            {"extra", cards_or_dash(table_.extra)}};
  }

 private:
  std::vector<Combo> plays() const {
    return legal_moves(hands_[to_move()], table_.to_beat, table_.rules);
  }

  void crown(int seat) {
    table_.begin_play(seat, table_.stake, deal_.extra);
    hands_[seat] += deal_.extra;
  }

  void bid(int amount) {
    table_.bid(amount);
    if (const int seat = table_.auction_winner(); seat != kNobody) crown(seat);
  }

  void lay(const Combo& move) {
    hands_[to_move()] -= move.cards;
    table_.play(move);
  }

  std::vector<double> settlement(int landlord, bool landlord_wins) const {
    const double from_each = landlord_wins ? table_.stake : -table_.stake;
    std::vector<double> points(kSeats, -from_each);
    points[landlord] = 2 * from_each;
    return points;
  }

  Deal deal_;
  Hands hands_;
  Table table_;
};

}  // namespace

GameType game_type() {
  GameType type;
  type.name = kName;
  type.seats = kSeats;
  type.hidden_information = true;
  type.dealt_keys = {"hands", "extra"};
  type.position_keys = {"hands", "extra", "landlord"};
  type.complete = &complete_setup;
  type.start = [](const Fields& setup) -> std::unique_ptr<Game> {
    return std::make_unique<Referee>(setup);
  };
  return type;
}

}  // namespace vmakni::doudizhu
