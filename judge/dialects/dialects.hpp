#pragma once
// The judge's side of each protocol.

#include <memory>
#include <string>

#include "judge/dialects/dialect.hpp"
#include "protocol/fields.hpp"
#include "protocol/wire/protocol_list.hpp"

namespace vmakni {

/// In place of a game's name, when an outside referee has the rules. The view of a seat is then the
/// text that its bot is sent, and a move is the text that it answers.
constexpr const char* kOutsideGame = "outside";

/// `protocol` is a name or a prefix; `options` are the user's --option pairs. Throws an InputError
/// if the protocol does not suit the game. The dialect's greet() and begin() throw one too, for an
/// option that the engine lacks or a setup that the protocol cannot express.
std::unique_ptr<Dialect> make_dialect(const std::string& protocol, const std::string& game,
                                      const Fields& options);

#define VMAKNI_DECLARE_DIALECT(name, games, untold, needs, dialect, loop, file) \
  std::unique_ptr<Dialect> dialect(const Fields& options);
VMAKNI_PROTOCOLS(VMAKNI_DECLARE_DIALECT)
#undef VMAKNI_DECLARE_DIALECT

/// For kOutsideGame, which our own bot cannot play and so has no row in the list.
std::unique_ptr<Dialect> make_botzone_outside_dialect(const Fields& options);

}  // namespace vmakni
