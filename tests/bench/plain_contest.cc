// The plain solvers as a contest program.
//
//   plain-contest sternhalma|hdu4753 < INPUT
#include <iostream>
#include <string_view>

#include "tests/reference/contest_files.h"

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);
  const std::string_view problem = argc == 2 ? argv[1] : "";
  if (problem == "sternhalma") {
    pegbox::plain::SolveSternhalma(std::cin, std::cout);
  } else if (problem == "hdu4753") {
    pegbox::plain::SolveHdu4753(std::cin, std::cout);
  } else {
    std::cerr << "usage: plain-contest sternhalma|hdu4753 < INPUT\n";
    return 2;
  }
}
