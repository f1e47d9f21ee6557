#pragma once
// The judge's side of other people's protocols.

#include <memory>
#include <string>

#include "judge/dialects/dialect.hpp"
#include "protocol/fields.hpp"

namespace vmakni {

/// `protocol` is gomocup, uci or botzone; `options` are the user's --option pairs. Throws an
/// InputError if the protocol does not suit the game. The dialect's greet() and begin() throw one
/// too, for an option that the engine lacks or a setup that the protocol cannot express.
std::unique_ptr<Dialect> make_foreign_dialect(const std::string& protocol, const std::string& game,
                                              const Fields& options);

std::unique_ptr<Dialect> make_gomocup_dialect(const Fields& options);
std::unique_ptr<Dialect> make_uci_dialect(const Fields& options);
std::unique_ptr<Dialect> make_botzone_dialect(const std::string& game, const Fields& options);

/// The stones that a Gomoku setup puts on the board, Black first.
std::vector<std::string> preset_stones(const Fields& setup);

}  // namespace vmakni
