#pragma once

#include <optional>
#include <string>
#include <vector>

namespace vmakni {

using Cells = std::vector<std::string>;

/// An empty line, then the rows. The first column is aligned left, and the others right.
std::string table_text(const std::vector<Cells>& rows);

/// Such as "+12.5 ± 3.0", or "-" without a value. `sign` goes before a positive value.
std::string with_error(const std::optional<double>& value, const std::optional<double>& error,
                       int decimals, const char* sign = "+");

}  // namespace vmakni
