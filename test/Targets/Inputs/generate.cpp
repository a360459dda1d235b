// Writes the instruction stream for the scalars on the command line, or fails if there is none.
#include "insts_main_rows.h"

#include <cstdio>
#include <cstdlib>

int main(int, char **argv) {
  auto words = generate_txn_main_rows(std::atoll(argv[1]), std::atoll(argv[2]), std::atoll(argv[3]));
  return !words || std::fwrite(words->data(), 4, words->size(), stdout) != words->size();
}
