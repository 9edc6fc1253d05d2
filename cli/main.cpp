#include "fabricsim/cli/command_line.hpp"

int main(int argc, char** argv) {
  return fabricsim::runCommandLine(argc, argv, fabricsim::Catalog());
}
