#include "judge/dialects/verbatim_dialect.hpp"

#include <fmt/format.h>

#include <climits>
#include <utility>

#include "protocol/text.hpp"

namespace vmakni {
namespace {

std::string seat_key(const char* name, int seat) { return fmt::format("{}{}", name, seat); }

class VerbatimDialect : public Dialect {
 public:
  bool verbatim() const override { return true; }
  std::string greet(Channel& /*channel*/) override { return ""; }

  void begin(Channel& /*channel*/, const GameStart& start) override {
    seat_ = start.seat;
    start_time_ms_ = start.limits.start_time_ms;
  }

  void played(int /*seat*/, const std::string& /*move*/) override {}

  void shown(const Fields& news) override {
    if (!news.has(seat_key("input", seat_))) return;
    turn_.input += news.get(seat_key("input", seat_));
    turn_.answer_lines = news.integer(seat_key("lines", seat_), 1, 0, INT_MAX);
    turn_.restart = news.has(seat_key("restart", seat_));
    turn_.close_input = news.has(seat_key("close", seat_));
  }

  MoveReply ask(Channel& channel, const MoveRequest& /*request*/) override {
    constexpr std::size_t kLongestMove = 1 << 20;
    if (turn_.restart) {
      channel.restart();
      starting_ = true;
    }
    send_held(channel);
    // Such a bot has no way to say that it is ready, so its clock starts when it reads its input.
    if (std::exchange(starting_, false)) channel.await_reading(start_time_ms_);
    if (turn_.close_input) channel.close_input();
    MoveReply reply;
    for (int count = 0; count < turn_.answer_lines; ++count) {
      if (count > 0) reply.move += '\n';
      reply.move += channel.receive();
      if (reply.move.size() > kLongestMove) throw ProtocolViolation("an answer of more than 1 MB");
    }
    return reply;
  }

  void end(Channel& channel, const std::vector<double>& /*points*/) override { send_held(channel); }

 private:
  void send_held(Channel& channel) {
    std::vector<std::string> lines = split(std::exchange(turn_.input, {}), '\n');
    if (lines.back().empty()) lines.pop_back();
    for (const std::string& line : lines) channel.send(line);
  }

  int seat_ = 0;
  int start_time_ms_ = 0;
  bool starting_ = true;
  VerbatimTurn turn_;
};

}  // namespace

void VerbatimTurn::add_to(Fields& news, int seat) const {
  news.set(seat_key("input", seat), input);
  news.set(seat_key("lines", seat), std::to_string(answer_lines));
  if (restart) news.set(seat_key("restart", seat), "");
  if (close_input) news.set(seat_key("close", seat), "");
}

std::unique_ptr<Dialect> make_verbatim_dialect() { return std::make_unique<VerbatimDialect>(); }

}  // namespace vmakni
