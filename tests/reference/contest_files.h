// Random input files for the two contests, and contest programs on the plain solvers.
#pragma once

#include <iosfwd>
#include <string>

namespace pegbox::plain {

// In the contests' own layout.
std::string RandomSternhalma(int boards, unsigned seed);
std::string RandomHdu4753(int cases, int moves, unsigned seed);

// From a contest's input to the judge's output.
void SolveSternhalma(std::istream& in, std::ostream& out);
void SolveHdu4753(std::istream& in, std::ostream& out);

}  // namespace pegbox::plain
