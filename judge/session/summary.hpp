#pragma once
// The outcome of a run, for a person or for a script. Each text ends with a line end.

#include <string>
#include <vector>

#include "judge/match/tally.hpp"

namespace vmakni {

std::string summary_text(const Run& run, const Tally& tally);
std::string summary_json(const Run& run, const Tally& tally,
                         const std::vector<int>& missing_shards = {});

/// For bare counts.
std::string counts_text(const Counts& counts, const std::optional<Sprt>& sprt);
std::string counts_json(const Counts& counts, const std::optional<Sprt>& sprt);

}  // namespace vmakni
