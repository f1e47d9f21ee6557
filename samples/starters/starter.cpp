// A bot that plays every game: it asks the judge for the legal moves, and picks one.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <iterator>
#include <random>
#include <sstream>
#include <string>
#include <vector>

// The judge's --option and tune give values as environment variables. A contest gives none.
double option(const char* name, double usual) {
  const char* text = std::getenv(name);
  return text ? std::atof(text) : usual;
}

int main() {
  const double reach = option("REACH", 1.0);  // It picks from this share of the legal moves.
  std::mt19937 dice;
  std::vector<std::string> legal;
  for (std::string line, command; std::getline(std::cin, line);) {
    std::istringstream words(line);
    if (!(words >> command)) continue;
    const std::vector<std::string> rest(std::istream_iterator<std::string>{words}, {});
    if (command == "hello") {
      std::cout << "ready legal name=starter" << std::endl;  // endl flushes, which matters.
    } else if (command == "new") {                           // new GAME SEAT SEED KEY=VALUE...
      dice.seed(std::stoul(rest[2]));
      std::cout << "ready" << std::endl;
    } else if (command == "legal") {
      legal = rest;
    } else if (command == "go") {  // go MS: your thinking belongs here.
      const int count = static_cast<int>(legal.size());
      const int choices = std::clamp(static_cast<int>(reach * count), 1, count);
      std::cout << "move " << legal[dice() % choices] << std::endl;
    } else if (command == "quit") {
      break;
    }
  }
}
