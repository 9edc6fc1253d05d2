#pragma once

#include "fabricsim/topologies/files/readers.hpp"

// The limits of every format but the plain lists of edges. They are lower than those of a network,
// because reading takes far more memory than the result. Each check throws an InputError.

namespace fabricsim {

void checkFileLength(std::string_view text, std::size_t maxMebibytes = 128);
/// Also limits the length of each line.
void checkFileLength(const TextLines& lines);

/// Counts what a file lists, before it is made. A range or a default can stand for a great deal.
class SizeTally {
 public:
  /// Switches and hosts.
  void addDevices(double count);
  /// Those of hosts too.
  void addLinks(double count);
  /// Of names and attributes, each time that one is used.
  void addText(std::size_t bytes);

 private:
  double devices_ = 0;
  double links_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace fabricsim
