// A bot that plays every game: it asks the judge for the legal moves, and picks one.
#include <iostream>
#include <iterator>
#include <random>
#include <sstream>
#include <string>
#include <vector>

int main() {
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
      std::cout << "move " << legal[dice() % legal.size()] << std::endl;
    } else if (command == "quit") {
      break;
    }
  }
}
