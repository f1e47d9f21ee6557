// Any game that an outside Botzone judge runs. Its messages pass through unchanged.

#include "judge/dialects/botzone_dialect.hpp"
#include "judge/dialects/dialects.hpp"

namespace vmakni {
namespace botzone {
namespace {

class OutsideSeat : public Seat {
 public:
  explicit OutsideSeat(int seat) : seat_(seat) {}

  void see(const Game& game) override { request_ = game.view(seat_); }
  std::string request() override { return request_; }
  std::string move_of(const Json& response) override { return json_line(response); }
  std::string own_move(const std::string& move) override { return move; }
  void other_move(int /*seat*/, const std::string& /*move*/) override {}

 private:
  int seat_;
  std::string request_;
};

std::unique_ptr<Seat> make_outside_seat(const GameStart& start) {
  return std::make_unique<OutsideSeat>(start.seat);
}

}  // namespace
}  // namespace botzone

std::unique_ptr<Dialect> make_botzone_outside_dialect(const Fields& options) {
  return botzone::make_site_dialect({botzone::make_outside_seat, true}, options);
}

}  // namespace vmakni
