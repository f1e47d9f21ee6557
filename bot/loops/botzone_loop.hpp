#pragma once
// What Botzone's games share: the envelope of a restarted bot, and the bare request of a kept one.

#include <iosfwd>
#include <string>

#include "bot/driver/engine.hpp"
#include "protocol/wire/small_json.hpp"

namespace vmakni {

/// Tells a player one game's messages. Each throws an InputError on what cannot be.
class BotzoneTranslator {
 public:
  virtual ~BotzoneTranslator() = default;
  /// A game's history follows, from its first request.
  virtual void begin(const JsonValue& envelope) = 0;
  virtual void request(const JsonValue& message) = 0;
  /// Our own answer to the last request, from this process or an earlier one.
  virtual void response(const JsonValue& message) = 0;
  virtual Decision choose(const Allowance& allowance) = 0;
  /// The JSON response for a move.
  virtual std::string spell(const std::string& move) const = 0;
  /// A message of Botzone's simple interaction, as JSON.
  virtual JsonValue from_simple(const std::string& line) const;
  virtual std::string to_simple(const std::string& move) const { return move; }
};

/// Answers each input until the end. Input that cannot be followed is an InputError.
void run_botzone(Engine& engine, BotzoneTranslator& game, std::istream& in, std::ostream& out);

}  // namespace vmakni
