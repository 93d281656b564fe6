// What `--help` says after the options.
#pragma once

namespace pegbox::client::help {

inline constexpr char kProgram[] = R"(Examples:
  pegbox --local score '###/####/##.##/####/###'
  pegbox --local predict 1-2 5-6 --rules classic --explain
  pegbox --server games.example:50051 --tls-ca ca.pem health

`pegbox COMMAND --help` describes a command. Options work before or after it.
The exit status is 0 for success, 2 for bad input or usage, and 1 for anything else.)";

inline constexpr char kSharedOptions[] =
    "\n\n`pegbox --help` lists the options that every command takes, such as --local and --json.";

inline constexpr char kScore[] = R"(Examples:
  pegbox score '.../..#./..##./..../...'
  pegbox score '###/####/#####/####/###' --weights weights.txt --explain
  pegbox score --shape triangle15 --rules jumps-only --vacant 1 --finish 13 --svg solution.svg
  pegbox score --shape-file cross.txt --lattice square --rules jumps-only)";

inline constexpr char kPredict[] = R"(Examples:
  pegbox predict 1-2 5-6 1-5
  pegbox predict 1-2 4-5 --size 2x2 --rules classic --explain --svg position.svg
  pegbox predict --file game.dbl --after 30
  pegbox predict --file history.txt --format openspiel --size 2x2)";

inline constexpr char kContest[] = R"(Examples:
  pegbox --local contest sternhalma < 1.in > 1.ans
  pegbox --local contest hdu4753 2.in --strict
  pegbox --local contest hdu4753 2.in --case 7 --explain
  ./solution < 1.in | pegbox --local contest sternhalma 1.in --check -)";

inline constexpr char kReview[] = R"(Examples:
  pegbox review game.dbl
  pegbox review download.txt --game 3 --time-limit 30s
  echo 1-2 4-5 1-4 2-5 | pegbox review - --size 2x2 --rules classic)";

inline constexpr char kPlay[] = R"(Type an edge as its two dots, such as 1-2; or hint, undo or quit.

Examples:
  pegbox --local play
  pegbox --local play --size 5x5 --strength 3 --second)";

inline constexpr char kExport[] = R"(Examples:
  pegbox export --all --size 3x3 --rules classic --output 3x3.csv
  pegbox export --file positions.tsv --output labels.jsonl
  pegbox export --sample 1000 --undrawn 24 --seed 7 --size 5x5 --rules classic --output s.csv --resume
  pegbox export --all --shape triangle15 --rules jumps-only)";

inline constexpr char kInfo[] = R"(Examples:
  pegbox info
  pegbox --json --server localhost:50052 info)";

inline constexpr char kHealth[] = R"(The exit status is 0 only for SERVING.

Examples:
  pegbox health
  pegbox health --timeout 2s --tls-ca ca.pem --tls-cert client.pem --tls-key client.key)";

}  // namespace pegbox::client::help
