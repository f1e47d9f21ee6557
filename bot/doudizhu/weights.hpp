#pragma once

#include "bot/doudizhu/model.hpp"

namespace vmakni::doudizhu {

/// Unpacked at the first call, in a few milliseconds.
const Model& trained_model();

}  // namespace vmakni::doudizhu
