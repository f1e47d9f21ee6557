// Botzone's Gomoku and Renju-Official.

#include "judge/dialects/botzone_dialect.hpp"
#include "judge/dialects/dialects.hpp"
#include "protocol/games/gomoku/openings.hpp"

namespace vmakni {
namespace botzone {
namespace {

class GomokuSeat : public Seat {
 public:
  explicit GomokuSeat(const Fields& setup)
      : renju_(setup.get("rule") == "renju"), stones_(gomoku::preset_stones(setup)) {
    if ((!renju_ && setup.get("rule") != "freestyle") ||
        setup.get("size") != std::to_string(kBoardSize)) {
      throw InputError("a botzone: bot plays gomoku with size=15 and rule=freestyle or renju");
    }
  }

  std::string request() override { return point_json(last_); }
  std::string move_of(const Json& response) override { return point_of_json(response); }
  std::string own_move(const std::string& move) override { return point_json(move); }
  void other_move(int /*seat*/, const std::string& move) override { last_ = move; }
  std::vector<std::string> preset_moves() const override { return stones_; }
  /// The two games have the same messages. Our own bot reads this key.
  Fields extra_input() const override { return renju_ ? Fields{{"rule", "renju"}} : Fields{}; }

 private:
  bool renju_;
  std::vector<std::string> stones_;
  std::string last_{kNoPoint};
};

std::unique_ptr<Seat> make_gomoku_seat(const GameStart& start) {
  return std::make_unique<GomokuSeat>(start.setup);
}

}  // namespace
}  // namespace botzone

std::unique_ptr<Dialect> make_botzone_gomoku_dialect(const Fields& options) {
  return botzone::make_site_dialect({botzone::make_gomoku_seat, true}, options);
}

}  // namespace vmakni
