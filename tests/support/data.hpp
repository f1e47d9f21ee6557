#pragma once
// Test data. Vectors made for this project are in tests/data; public data sets are not part of the
// project, and are found through VMAKNI_DATA. Tests run from the project's root.

#include <cstdlib>
#include <fstream>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "protocol/text.hpp"

namespace vmakni::test {

using Row = std::map<std::string, std::string>;

/// The rows of a tab-separated file, by the names in its header. Throws rather than return none,
/// so that a loop over a lost file cannot pass.
inline std::vector<Row> read_table(const std::string& path) {
  std::ifstream file(path);
  std::string line;
  std::getline(file, line);
  const auto names = split(line, '\t');
  std::vector<Row> rows;
  while (std::getline(file, line)) {
    auto cells = split(line, '\t');
    cells.resize(names.size());
    Row& row = rows.emplace_back();
    for (std::size_t i = 0; i < names.size(); ++i) row[names[i]] = cells[i];
  }
  if (rows.empty()) throw std::runtime_error("no rows in " + path);
  return rows;
}

/// The path of a file of public data; empty if VMAKNI_DATA is not set.
inline std::string public_data(const std::string& name) {
  const char* folder = std::getenv("VMAKNI_DATA");
  return folder && *folder ? std::string(folder) + "/" + name : "";
}

}  // namespace vmakni::test

#define SKIP_WITHOUT_PUBLIC_DATA() \
  if (vmakni::test::public_data("").empty()) GTEST_SKIP() << "VMAKNI_DATA is not set"
