#pragma once

#include <string>

#include "bot/driver/engine.hpp"
#include "protocol/text.hpp"

namespace vmakni {

/// What the search found, for the protocols that only pass free text on to spectators.
inline std::string remark(const Decision& decision, const Budget& spent) {
  std::string text;
  if (decision.depth > 0) text += " depth " + std::to_string(decision.depth);
  if (decision.value) text += " value " + number_text(*decision.value);
  if (spent.nodes() > 0) text += " nodes " + std::to_string(spent.nodes());
  if (!decision.line.empty()) text += " line " + join(decision.line, " ");
  return std::string(trim(text + " " + decision.text));
}

}  // namespace vmakni
