// A Connect Four bot with one number to tune: STACK is its chance of keeping to its last column.
#include <cstdlib>
#include <iostream>
#include <iterator>
#include <random>
#include <sstream>
#include <string>
#include <vector>

int main() {
  const char* given = std::getenv("STACK");
  const double stack = given ? std::atof(given) : 0.1;
  std::mt19937 random;
  std::string column;
  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream stream(line);
    const std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
    if (words[0] == "hello") {
      std::cout << "ready legal" << std::endl;
    } else if (words[0] == "new") {
      random.seed(std::stoul(words[3]));
      column.clear();
      std::cout << "ready" << std::endl;
    } else if (words[0] == "legal") {
      const bool is_open = !column.empty() && line.find(column) != std::string::npos;
      const bool keeps = is_open && random() < stack * std::mt19937::max();
      if (!keeps) column = words[1 + random() % (words.size() - 1)];
    } else if (words[0] == "go") {
      std::cout << "move " << column << std::endl;
    }
  }
}
