#include "fabricsim/scenarios/inputs/matrix_file.hpp"

#include <algorithm>

#include "fabricsim/base/error.hpp"
#include "fabricsim/base/text.hpp"
#include "fabricsim/scenarios/inputs/row_file.hpp"

namespace fabricsim {
namespace {

void refuseColumn(const std::string& name) {
  throw InputError(
      "unknown column '{}'; a matrix has a row of source, destination and rate for each pair, and "
      "nothing else",
      name);
}

double rateIn(const std::string& text) {
  const std::optional<double> rate = toReal(text);
  if (!rate || *rate < 0 || *rate > 1e30 || (*rate > 0 && *rate < 1e-30)) {
    throw InputError(
        "rate: '{}' is not 0 or a number from 1e-30 to 1e30; write it with a decimal point and no "
        "unit",
        text);
  }
  return *rate;
}

}  // namespace

TrafficMatrix readMatrix(const std::filesystem::path& path, const Topology& topology) {
  const RowShape shape{
      {{"source", "src", "from"}, {"destination", "dst", "dest", "to"}, {"rate", "weight"}},
      3,
      refuseColumn};
  TrafficMatrix matrix;
  readRows(path, shape, [&](const std::vector<std::string>& cells, int /*line*/) {
    const MatrixEntry entry{
        withErrorPlace("source", [&] { return nodeIn(cells[0], topology); }),
        withErrorPlace("destination", [&] { return nodeIn(cells[1], topology); }),
        rateIn(cells[2])};
    if (entry.rate > 0 && entry.source == entry.destination) {
      throw InputError(
          "node {} sends to itself, which takes no network; remove the row, or make its rate 0",
          topology.nameOf(entry.source));
    }
    if (entry.rate > 0) {
      matrix.push_back(entry);
    }
  });
  if (matrix.empty()) {
    throw InputError("{}: no rate is above 0, so nothing is sent", path.string());
  }
  return matrix;
}

}  // namespace fabricsim
