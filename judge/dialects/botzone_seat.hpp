#pragma once
// One seat of one game, translated for a Botzone bot: requests out, responses in.

#include <memory>
#include <string>

#include "judge/dialects/dialects.hpp"
#include "protocol/wire/small_json.hpp"

namespace vmakni::botzone {

class Seat {
 public:
  virtual ~Seat() = default;
  /// Comes before request() when the bot is really asked.
  virtual void see(const Game& /*game*/) {}
  /// The JSON request for this seat's turn, which has come.
  virtual std::string request() = 0;
  /// The move that a response names. Throws an InputError if it names none that the seat has.
  virtual std::string move_of(const JsonValue& response) = 0;
  /// The seat's own move, its opening moves included. Returns it as a JSON response.
  virtual std::string own_move(const std::string& move) = 0;
  virtual void other_move(int seat, const std::string& move) = 0;
  virtual void shown(const Fields& /*news*/) {}
};

/// Throws an InputError if Botzone has no game with this setup.
std::unique_ptr<Seat> make_seat(const GameStart& start);

}  // namespace vmakni::botzone
