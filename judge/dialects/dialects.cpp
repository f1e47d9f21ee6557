#include "judge/dialects/dialects.hpp"

#include "judge/dialects/verbatim_dialect.hpp"
#include "protocol/error.hpp"
#include "protocol/text.hpp"

namespace vmakni {

std::unique_ptr<Dialect> make_dialect(const std::string& protocol, const std::string& game,
                                      const Fields& options) {
#define VMAKNI_NAME_DIALECT(name, games, untold, needs, dialect, loop, file) dialect,
  constexpr decltype(&make_line_dialect) kDialects[] = {VMAKNI_PROTOCOLS(VMAKNI_NAME_DIALECT)};
#undef VMAKNI_NAME_DIALECT
  for (const auto& [key, value] : options) {
    // A line break would send the engine a second command.
    if ((key + value).find_first_of("\r\n") != std::string::npos) {
      throw InputError("option " + quote(key) + " must be on one line");
    }
  }
  if (game == kOutsideGame && protocol == "botzone") return make_botzone_outside_dialect(options);
  if (game == kOutsideGame) return make_verbatim_dialect();
  return kDialects[find_protocol(protocol, game).row](options);
}

}  // namespace vmakni
