#include "judge/session/bot_table.hpp"

#include <algorithm>
#include <list>

#include "judge/replay/human.hpp"

namespace vmakni {
namespace {

class BotTable : public Table {
 public:
  BotTable(const Dealer& dealer, const Limits& limits, const std::vector<BotSetup>& bots,
           LineLog* log)
      : dealer_(dealer), limits_(limits), bots_(bots), log_(log) {}

  GameResult play(const Fixture& fixture) override {
    seated_.clear();
    for (const int bot : fixture.seats) seat(bot, fixture.index);
    // Those just seated are now at the back.
    constexpr std::size_t kMostKept = 12;
    while (guests_.size() > kMostKept) guests_.pop_front();
    for (Guest& guest : guests_) {
      if (guest.game != fixture.index) guest.contestant->rest();
    }
    return referee_game(dealer_(fixture), limits_, fixture, seated_);
  }

 private:
  /// One process of a bot, and where it last sat.
  struct Guest {
    int bot = 0;
    std::int64_t game = -1;
    int seat = 0;
    std::unique_ptr<Contestant> contestant;
  };

  void seat(int bot, std::int64_t game) {
    auto guest = std::find_if(guests_.begin(), guests_.end(), [&](const Guest& kept) {
      return kept.bot == bot && kept.game != game;
    });
    if (guest == guests_.end()) {
      guest = guests_.emplace(guests_.end());
      guest->bot = bot;
      guest->contestant = make_contestant(*guest);
    }
    guests_.splice(guests_.end(), guests_, guest);
    guest->game = game;
    guest->seat = static_cast<int>(seated_.size());
    seated_.push_back(guest->contestant.get());
  }

  std::unique_ptr<Contestant> make_contestant(const Guest& guest) {
    const BotSetup& setup = bots_[guest.bot];
    if (setup.program.protocol == "human") return make_human();
    LineListener listener;
    if (log_) {
      listener = [log = log_, &guest, &setup](bool from_bot, std::string_view line) {
        log->add(guest.game, guest.seat, setup.name, from_bot, line);
      };
    }
    const auto watch_all = [this] {
      for (Contestant* contestant : seated_) contestant->watch();
    };
    return make_bot_contestant(setup, watch_all, listener);
  }

  const Dealer& dealer_;
  const Limits& limits_;
  const std::vector<BotSetup>& bots_;
  LineLog* log_;
  std::list<Guest> guests_;  // The least recently seated first.
  std::vector<Contestant*> seated_;
};

}  // namespace

std::unique_ptr<Table> make_bot_table(const Dealer& dealer, const Limits& limits,
                                      const std::vector<BotSetup>& bots, LineLog* log) {
  return std::make_unique<BotTable>(dealer, limits, bots, log);
}

}  // namespace vmakni
