#pragma once

#include <memory>

#include "judge/dialects/dialect.hpp"

namespace vmakni {

/// The judge's side of our own line protocol (docs/protocol.md).
std::unique_ptr<Dialect> make_line_dialect();

}  // namespace vmakni
