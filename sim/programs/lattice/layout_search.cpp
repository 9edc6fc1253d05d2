#include "fabricsim/sim/programs/lattice/layout_search.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace fabricsim {
namespace {

/// The surface is a sum over the axes, so the best assignments of the factors that are left do not
/// depend on what earlier axes took. That makes the search polynomial.
class Search {
 public:
  Search(const Shape& lattice, const Shape& factors, const AssignmentRules& rules)
      : lattice_(lattice),
        rules_(rules),
        volume_(checkLattice(lattice) / volumeOf(factors, "machine")) {
    std::map<std::int64_t, std::vector<int>> byValue;
    for (int place = 0; place < std::ssize(factors); ++place) {
      if (factors[place] > 1) {
        byValue[factors[place]].push_back(place);
      }
    }
    kinds_.assign(byValue.begin(), byValue.end());
  }

  std::vector<FactorAssignment> run() const {
    Counts all;
    for (const auto& [value, places] : kinds_) {
      all.push_back(static_cast<int>(places.size()));
    }
    std::map<Counts, std::vector<Partial>> byLeft{{all, {Partial()}}};
    for (std::size_t axis = 0; axis < lattice_.size(); ++axis) {
      byLeft = extend(byLeft, axis);
    }
    std::vector<FactorAssignment> assignments;
    for (const Partial& partial : byLeft[Counts(kinds_.size())]) {
      assignments.push_back(assignmentOf(partial));
    }
    return assignments;
  }

 private:
  /// Of each kind of factor.
  using Counts = std::vector<int>;
  struct AxisShare {
    Counts counts;
    std::int64_t product;
  };
  /// What the first axes have taken.
  struct Partial {
    auto rank() const { return std::tie(surface, splitAxes, grid); }

    std::int64_t surface = 0;
    int splitAxes = 0;
    Shape grid;
    std::vector<Counts> taken;
  };

  /// All that the axis could take of what is left.
  std::vector<AxisShare> optionsFor(const Counts& left, std::size_t axis) const {
    std::vector<AxisShare> options{{Counts(kinds_.size()), 1}};
    for (std::size_t kind = 0; kind < kinds_.size(); ++kind) {
      // The list grows as it is read, so each share is extended again by the same factor.
      for (std::size_t index = 0; index < options.size(); ++index) {
        AxisShare more = options[index];
        if (more.counts[kind]++ < left[kind] && (rules_.folds || more.product == 1) &&
            lattice_[axis] / more.product % kinds_[kind].first == 0) {
          more.product *= kinds_[kind].first;
          options.push_back(std::move(more));
        }
      }
    }
    std::erase_if(options, [&](const AxisShare& share) {
      return (rules_.grid && share.product != rules_.grid->at(axis)) ||
             (axis + 1 == lattice_.size() && share.counts != left);
    });
    return options;
  }

  std::map<Counts, std::vector<Partial>> extend(
      const std::map<Counts, std::vector<Partial>>& byLeft, std::size_t axis) const {
    std::map<Counts, std::vector<Partial>> extended;
    for (const auto& [left, partials] : byLeft) {
      for (const AxisShare& share : optionsFor(left, axis)) {
        Counts rest = left;
        std::ranges::transform(rest, share.counts, rest.begin(), std::minus());
        for (Partial partial : partials) {
          if (share.product > 1) {
            partial.surface += 2 * (volume_ / (lattice_[axis] / share.product));
            ++partial.splitAxes;
          }
          partial.grid.push_back(share.product);
          partial.taken.push_back(share.counts);
          keepIfAmongBest(extended[rest], std::move(partial));
        }
      }
    }
    return extended;
  }

  void keepIfAmongBest(std::vector<Partial>& best, Partial partial) const {
    const auto place = std::ranges::find_if(
        best, [&](const Partial& other) { return partial.rank() <= other.rank(); });
    if (place == best.end() || place->grid != partial.grid) {
      best.insert(place, std::move(partial));
      best.resize(std::min(best.size(), rules_.count));
    }
  }

  FactorAssignment assignmentOf(const Partial& partial) const {
    FactorAssignment assignment{{lattice_, partial.grid}};
    Counts used(kinds_.size());
    for (const Counts& counts : partial.taken) {
      std::vector<int>& places = assignment.factorsOf.emplace_back();
      for (std::size_t kind = 0; kind < kinds_.size(); ++kind) {
        std::copy_n(kinds_[kind].second.begin() + used[kind], counts[kind],
                    std::back_inserter(places));
        used[kind] += counts[kind];
      }
      std::ranges::sort(places);
    }
    return assignment;
  }

  const Shape& lattice_;
  const AssignmentRules& rules_;
  std::int64_t volume_;
  /// Each value of a factor, with its places in the list.
  std::vector<std::pair<std::int64_t, std::vector<int>>> kinds_;
};

}  // namespace

std::vector<FactorAssignment> bestFactorAssignments(const Shape& lattice, const Shape& factors,
                                                    const AssignmentRules& rules) {
  return Search(lattice, factors, rules).run();
}

Shape primeFactors(std::int64_t number) {
  Shape factors;
  for (std::int64_t prime = 2; prime * prime <= number; ++prime) {
    for (; number % prime == 0; number /= prime) {
      factors.push_back(prime);
    }
  }
  if (number > 1) {
    factors.push_back(number);
  }
  return factors;
}

/// Any divisor of the number of sites will do, as its primes can be assigned one by one.
Shape nearestNodeCounts(const Shape& lattice, std::int64_t nodes) {
  std::set<std::int64_t> divisors{1};
  for (const std::int64_t side : lattice) {
    for (const std::int64_t prime : primeFactors(side)) {
      for (const std::int64_t divisor : Shape(divisors.begin(), divisors.end())) {
        divisors.insert(divisor * prime);
      }
    }
  }
  Shape nearest;
  if (const auto below = divisors.lower_bound(nodes); below != divisors.begin()) {
    nearest.push_back(*std::prev(below));
  }
  if (const auto above = divisors.upper_bound(nodes); above != divisors.end()) {
    nearest.push_back(*above);
  }
  return nearest;
}

}  // namespace fabricsim
