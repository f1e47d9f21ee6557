// Botzone's FightTheLandlord2.

#include "bot/loops/botzone_loop.hpp"
#include "protocol/error.hpp"
#include "protocol/text.hpp"
#include "protocol/wire/botzone.hpp"

namespace vmakni {
namespace {

class DoudizhuTranslator : public BotzoneTranslator {
 public:
  explicit DoudizhuTranslator(Engine& engine) : engine_(engine), player_(engine.player()) {}

  /// A seat that never gets to bid learns its number from its first request for a play.
  void begin(const JsonValue& envelope) override {
    const auto& requests = envelope["requests"].items;
    const JsonValue& first = requests.front();
    const bool bids = first["bid"].is_list();
    seat_ = bids ? first["bid"].items.size() : first["pos"].integer(0, 2, "pos");
    hand_ = botzone::card_ids(first["own"], "own");
    playing_ = false;
    player_.start(
        seat_, requests.size(),
        {{"rules", "botzone"}, {"hand", botzone::ranks_text(hand_)}, {"counts", "17,17,17"}});
  }

  void request(const JsonValue& message) override {
    const auto& history = message["history"].items;
    if (history.empty() && message["bid"].is_list()) {
      int seat = 0;
      for (const JsonValue& bid : message["bid"].items) play_bid(seat++, bid);
      return;
    }
    if (history.size() != 2) throw InputError("history must be two lists of card ids");
    // Before the first play, the history is padded for seats that have not had a turn yet.
    const int moves = playing_ ? 2 : (seat_ + 3 - show_landlord(message)) % 3;
    for (int back = moves; back > 0; --back) {
      const auto ids = botzone::card_ids(history[2 - back], "history");
      player_.played((seat_ + 3 - back) % 3, botzone::ranks_text(ids));
    }
  }

  void response(const JsonValue& message) override {
    if (!playing_) return play_bid(seat_, message);
    const auto ids = botzone::card_ids(message, "a play");
    botzone::remove_cards(hand_, ids);
    player_.played(seat_, botzone::ranks_text(ids));
  }

  Decision choose(const Allowance& allowance) override { return engine_.choose(allowance); }

  std::string spell(const std::string& move) const override {
    if (!playing_) return {move.back()};
    auto hand = hand_;
    return botzone::list_json(botzone::take_cards(hand, move));
  }

 private:
  void play_bid(int seat, const JsonValue& bid) {
    player_.played(seat, "bid" + std::to_string(bid.integer(0, 3, "a bid")));
  }

  /// Returns the landlord's seat.
  int show_landlord(const JsonValue& message) {
    const int landlord = message["landlord"].integer(0, 2, "landlord");
    const int stake = std::max(message["finalbid"].integer(0, 3, "finalbid"), 1);
    const auto extra = botzone::card_ids(message["publiccard"], "publiccard");
    if (landlord == seat_) hand_.insert(hand_.end(), extra.begin(), extra.end());
    player_.shown({{"landlord", std::to_string(landlord)},
                   {"stake", std::to_string(stake)},
                   {"extra", botzone::ranks_text(extra)}});
    playing_ = true;
    return landlord;
  }

  Engine& engine_;
  Player& player_;
  int seat_ = 0;
  bool playing_ = false;
  botzone::CardIds hand_;
};

}  // namespace

void run_botzone_doudizhu(const std::vector<Roster>& rosters, const std::string& spec,
                          std::istream& in, std::ostream& out, const Fields& /*setup*/) {
  Engine engine(rosters, "doudizhu", spec);
  DoudizhuTranslator game(engine);
  run_botzone(engine, game, in, out);
}

}  // namespace vmakni
