#pragma once

#include <string>
#include <vector>

#include "judge/tune/spsa.hpp"
#include "protocol/fields.hpp"

namespace vmakni {

/// A built-in player, and those of its settings that are to be tuned.
class Tunable {
 public:
  /// `wanted` holds NAME or NAME=LEAST,MOST. With none, every fractional or `x-` setting is tuned.
  Tunable(const std::string& game, const std::string& spec, const std::vector<std::string>& wanted);

  const std::vector<Parameter>& parameters() const { return parameters_; }
  Values start() const;
  /// The player's string with these values, and its other settings as they were given.
  std::string spec(const Values& values) const;

 private:
  std::string player_;
  Fields given_;
  std::vector<Parameter> parameters_;
};

}  // namespace vmakni
