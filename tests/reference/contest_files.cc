#include "tests/reference/contest_files.h"

#include <algorithm>
#include <iostream>
#include <random>
#include <sstream>

#include "tests/reference/plain_boxes.h"
#include "tests/reference/plain_pegs.h"

namespace pegbox::plain {

std::string RandomSternhalma(int boards, unsigned seed) {
  std::mt19937 random(seed);
  std::uniform_int_distribution weight(-1'000'000, 1'000'000);
  std::ostringstream out;
  for (const int length : {3, 4, 5, 4, 3}) {
    for (int cell = 1; cell <= length; ++cell)
      out << weight(random) << (cell < length ? ' ' : '\n');
  }
  out << boards << '\n';
  for (int board = 0; board < boards; ++board) {
    for (const int length : {3, 4, 5, 4, 3}) {
      for (int cell = 0; cell < length; ++cell) out << (random() % 2 == 0 ? '#' : '.');
      out << '\n';
    }
  }
  return out.str();
}

std::string RandomHdu4753(int cases, int moves, unsigned seed) {
  std::vector<std::pair<int, int>> edges;
  for (int dot = 1; dot <= 16; ++dot) {
    if (dot % 4 != 0) edges.emplace_back(dot, dot + 1);
    if (dot <= 12) edges.emplace_back(dot + 4, dot);
  }
  std::mt19937 random(seed);
  std::ostringstream out;
  out << cases << '\n';
  for (int done = 0; done < cases; ++done) {
    std::shuffle(edges.begin(), edges.end(), random);
    out << moves << '\n';
    for (int i = 0; i < moves; ++i) out << edges[i].first << ' ' << edges[i].second << '\n';
  }
  return out.str();
}

void SolveSternhalma(std::istream& in, std::ostream& out) {
  std::vector<int> weights(19);
  for (int& weight : weights) in >> weight;
  const std::vector<int> scores = PegTable({NamedPegShape("hex19"), weights});
  int boards = 0;
  for (in >> boards; boards > 0; --boards) {
    size_t pegs = 0;
    for (int cell = 0; cell < 19; ++cell) {
      char symbol = 0;
      in >> symbol;
      if (symbol == '#') pegs |= size_t{1} << cell;
    }
    out << scores[pegs] << '\n';
  }
}

void SolveHdu4753(std::istream& in, std::ostream& out) {
  int cases = 0;
  in >> cases;
  for (int number = 1; number <= cases; ++number) {
    BoxesGame game(3, 3, false);
    int moves = 0;
    for (in >> moves; moves > 0; --moves) {
      int one_dot = 0;
      int other_dot = 0;
      in >> one_dot >> other_dot;
      game.Play(game.EdgeBetween(one_dot, other_dot));
    }
    const auto [tom, jerry] = game.FinalScores();
    out << "Case #" << number << ": " << (tom > jerry ? "Tom200" : "Jerry404") << '\n';
  }
}

}  // namespace pegbox::plain
