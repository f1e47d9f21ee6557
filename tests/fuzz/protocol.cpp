// Any bytes as either side of a conversation. The first byte picks the game, and whether the rest
// is a judge talking to our bot, or a bot talking to our judge in one of the dialects.

#include <sstream>

#include "bot/driver/random_player.hpp"
#include "bot/loops/loops.hpp"
#include "judge/dialects/dialects.hpp"
#include "protocol/games/chess/state.hpp"
#include "protocol/games/game_list.hpp"
#include "protocol/games/gomoku/state.hpp"
#include "protocol/games/insert.hpp"
#include "protocol/text.hpp"
#include "protocol/wire/line_buffer.hpp"

namespace vmakni {
namespace {

struct EndOfInput {};

class FuzzedChannel : public Channel {
 public:
  explicit FuzzedChannel(std::string_view bytes) { inbox_.append(bytes); }

  void send(std::string_view /*line*/) override {}
  std::string_view receive() override {
    if (const auto line = inbox_.take_line()) return *line;
    throw EndOfInput();
  }
  void ignore(std::string_view line) override { quote(line); }
  void restart() override {}
  std::optional<std::string_view> receive_optional(double /*patience_ms*/) override {
    return inbox_.take_line();
  }
  void close_input() override {}

 private:
  LineBuffer inbox_;
};

void judge_a_bot(const GameType& type, bool foreign, std::string_view bytes) {
  std::vector<Protocol> suited;
  for (const Protocol& row : protocols()) {
    if (row.suits(type.name)) suited.push_back(row);
  }
  const Protocol& protocol = suited[foreign ? bytes.size() % suited.size() : 0];
  const auto dialect = make_dialect(protocol.name, type.name, {});
  Random dealer(1);
  const auto game = type.start(type.complete(protocol.needs, &dealer));
  FuzzedChannel channel(bytes);
  Limits limits;
  limits.move_time_ms = 100;
  dialect->greet(channel);
  dialect->begin(channel, {type.name, 0, 1, game->setup_for(0), limits});
  while (!game->over()) {
    const int seat = game->to_move();
    const auto moves =
        seat == 0 ? std::vector{dialect->ask(channel, {*game, 100, {}}).move} : game->legal();
    dialect->played(seat, game->play(moves.front()));
    if (!game->shown().empty()) dialect->shown(game->shown());
  }
}

template <class State>
Roster random_roster() {
  return {State::kName, {random_player<State>()}, {}};
}

void drive_our_bot(std::string_view bytes) {
  static const std::vector<Roster> kRosters = {random_roster<insert::State>(),
                                               random_roster<gomoku::State>(),
                                               random_roster<chess::State>()};
  std::istringstream in{std::string(bytes)};
  std::ostringstream out;
  run_line_protocol(kRosters, "random", in, out);
}

}  // namespace
}  // namespace vmakni

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace vmakni;
  if (size == 0) return 0;
  const std::string_view bytes(reinterpret_cast<const char*>(data) + 1, size - 1);
  try {
    if (data[0] >= 'a') {
      drive_our_bot(bytes);
    } else {
      judge_a_bot(game_types()[data[0] % game_types().size()], data[0] >= 'A', bytes);
    }
    // NOLINTBEGIN(bugprone-empty-catch): these are the right ways to refuse input.
  } catch (const InputError&) {
  } catch (const ProtocolViolation&) {
  } catch (const EndOfInput&) {
  }
  // NOLINTEND(bugprone-empty-catch)
  return 0;
}
