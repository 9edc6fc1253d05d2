#include <algorithm>
#include <bit>

#include "fabricsim/sim/programs/collectives/line.hpp"

namespace fabricsim {
namespace {

/// One rank's relatives, by their places.
struct Relatives {
  std::optional<int> parent;
  /// In the order in which a broadcast serves them.
  std::vector<int> children;
};

/// A binomial tree halves its distances, recursive doubling doubles them, and a ring is a chain.
Relatives relativesOf(const Line& line, Algorithm algorithm, int root) {
  const int own = line.wrap(line.place() - root);
  const auto bits = static_cast<unsigned>(own);
  int toParent = 1;
  std::vector<int> toChildren;
  if (algorithm == Algorithm::Ring) {
    toChildren = {1};
  } else if (algorithm == Algorithm::Binomial) {
    toParent = own == 0 ? static_cast<int>(std::bit_ceil<unsigned>(line.size())) : own & -own;
    for (int distance = toParent / 2; distance > 0; distance /= 2) {
      toChildren.push_back(distance);
    }
  } else {
    toParent = static_cast<int>(std::bit_floor(bits));
    for (int distance = std::max(1, 2 * toParent); distance < line.size(); distance *= 2) {
      toChildren.push_back(distance);
    }
  }

  Relatives relatives;
  if (own > 0) {
    relatives.parent = line.place() - toParent;
  }
  for (const int distance : toChildren) {
    if (own + distance < line.size()) {
      relatives.children.push_back(line.place() + distance);
    }
  }
  return relatives;
}

/// A chain passes long data on in pieces, so that all its links work at once.
template <typename Visit>
void forEachPiece(Algorithm algorithm, Bytes data, std::size_t elementBytes, Visit visit) {
  constexpr std::size_t chainPieceBytes = 256;
  const std::size_t length =
      algorithm == Algorithm::Ring
          ? std::max<std::size_t>(1, chainPieceBytes / elementBytes) * elementBytes
          : data.size();
  std::size_t offset = 0;
  do {
    visit(data.subspan(offset, std::min(length, data.size() - offset)));
    offset += length;
  } while (offset < data.size());
}

}  // namespace

void broadcastOn(const Line& line, Algorithm algorithm, Bytes data, int root) {
  const Relatives relatives = relativesOf(line, algorithm, root);
  forEachPiece(algorithm, data, 1, [&](Bytes piece) {
    if (relatives.parent) {
      line.receive(*relatives.parent, piece);
    }
    for (const int child : relatives.children) {
      line.send(child, piece);
    }
  });
}

void reduceOn(const Line& line, Algorithm algorithm, Bytes data, Reduction reduction, int root) {
  const Relatives relatives = relativesOf(line, algorithm, root);
  std::vector<std::byte> received;
  forEachPiece(algorithm, data, reduction.elementBytes, [&](Bytes piece) {
    for (auto child = relatives.children.rbegin(); child != relatives.children.rend(); ++child) {
      received.resize(piece.size());
      line.receive(*child, received);
      reduction.combine(piece, received);
    }
    if (relatives.parent) {
      line.send(*relatives.parent, piece);
    }
  });
}

void gatherAndBroadcastOn(const Line& line, Bytes blocks) {
  const std::size_t blockBytes = blocks.size() / line.size();
  const auto subtree = [&](int place) {
    return blocks.subspan(place * blockBytes,
                          std::min(place & -place, line.size() - place) * blockBytes);
  };
  const Relatives relatives = relativesOf(line, Algorithm::Binomial, 0);
  for (auto child = relatives.children.rbegin(); child != relatives.children.rend(); ++child) {
    line.receive(*child, subtree(*child));
  }
  if (relatives.parent) {
    line.send(*relatives.parent, subtree(line.place()));
  }
  broadcastOn(line, Algorithm::Binomial, blocks, 0);
}

}  // namespace fabricsim
