#pragma once
// The end of a tuning run, for a person or for a script. Each text ends with a line end.

#include <string>

#include "judge/tune/tuner.hpp"

namespace vmakni {

std::string tuned_text(const Tuned& tuned);
std::string tuned_json(const Tuned& tuned);

}  // namespace vmakni
