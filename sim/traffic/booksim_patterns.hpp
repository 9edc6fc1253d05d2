#pragma once

#include "fabricsim/sim/traffic/traffic_registry.hpp"

namespace fabricsim {

struct BooksimTrafficOptions {
  void declare(OptionSet& options) {
    options.add("booksim-traffic",
                "For booksim traffic: a pattern as BookSim writes it, such as tornado({8,2,1})",
                pattern, anyText("PATTERN"));
  }

  std::string pattern = "uniform";
};

/// BookSim's patterns, under its names and with its arguments, as in "tornado({8,2,1})". Unlike
/// ours, they let a node address itself.
TrafficEntry booksimTraffic();

/// One of BookSim's values: a name, with an argument or a list of them in round brackets. Throws an
/// InputError.
struct BooksimCall {
  explicit BooksimCall(std::string_view text);

  std::string text() const;

  std::string name;
  std::vector<std::string> arguments;
};

/// The items of "{a,{b,c}}" are "a" and "{b,c}". A text without braces is its own only item.
std::vector<std::string> booksimItems(std::string_view text);

}  // namespace fabricsim
