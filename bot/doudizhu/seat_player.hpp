#pragma once

#include <vector>

#include "bot/driver/player.hpp"
#include "protocol/games/doudizhu/table.hpp"
#include "protocol/random.hpp"

namespace vmakni::doudizhu {

/// All that one seat knows.
struct Knowledge {
  int seat = 0;
  Cards hand = 0;
  Table table;
  int winning_bid = 1;
  std::vector<Combo> history;  // Every move since the landlord's first, passes included.

  /// In the other two hands, among the extra cards while hidden, or left out of the deal.
  Cards unseen() const {
    return kDeck - hand - table.played[0] - table.played[1] - table.played[2];
  }
  /// The extra cards that another seat, as landlord, must still hold.
  Cards known_cards(int other) const {
    return other == table.landlord && other != seat ? without(table.extra, table.played[other]) : 0;
  }
  /// Every card that another seat might hold.
  Cards possible_cards(int other) const {
    return other == table.landlord ? unseen() : unseen() - known_cards(table.landlord);
  }
  std::vector<Combo> moves() const { return legal_moves(hand, table.to_beat, table.rules); }
};

/// The base of the Dou Dizhu players: it follows a deal from one seat, and refuses what cannot be.
/// The landlord may be shown after any part of the bidding, since Botzone keeps later bids back.
class SeatPlayer : public Player {
 public:
  void start(int seat, std::uint32_t seed, const Fields& setup) override;
  void played(int seat, const std::string& text) final;
  void shown(const Fields& news) final;
  Decision choose(Budget& budget) final;
  int moves_left() const final { return size(known_.hand) / 2 + 2; }

 protected:
  /// An amount that does not top the bids so far is a pass.
  virtual int choose_bid(Budget& budget) = 0;
  /// Only asked when there is more than one legal move. May add a value and such to `decision`.
  virtual Combo choose_play(Budget& budget, Decision& decision) = 0;

  const Knowledge& known() const { return known_; }
  Random& random() { return random_; }
  /// Throws an InputError unless `seat` may move now.
  void require_turn(int seat) const;

 private:
  Knowledge known_;
  Random random_;
};

}  // namespace vmakni::doudizhu
