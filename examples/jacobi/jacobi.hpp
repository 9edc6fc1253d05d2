#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "fabricsim/sim/programs/lattice/lattice_node.hpp"

/// Jacobi sweeps on one node's part of a periodic lattice: each site becomes the mean of its
/// neighbours.
class Jacobi {
 public:
  Jacobi(fabricsim::LatticeNode& node, const fabricsim::Geometry& geometry)
      : node_(node), geometry_(geometry), field_(geometry.volume()) {
    for (std::int64_t site = 0; site < geometry.volume(); ++site) {
      field_[site] = static_cast<double>(globalIndex(site) * globalIndex(site) % 101);
    }
    for (int axis = 0; axis < geometry.dimension(); ++axis) {
      for (const int direction : {-1, 1}) {
        ghosts_.emplace_back(geometry.face(axis).sites());
        messages_.push_back(node.declareReceive(geometry, axis, direction, ghosts_.back()));
        messages_.push_back(
            node.declareSend(geometry, axis, direction, geometry.faceOf(field_, axis, direction)));
      }
    }
  }

  void sweep() {
    for (fabricsim::DeclaredMessage& message : messages_) {
      message.start();
    }
    for (fabricsim::DeclaredMessage& message : messages_) {
      message.wait();
    }
    std::vector<double> next(field_.size());
    for (int axis = 0; axis < geometry_.dimension(); ++axis) {
      const auto [block, stride, blocks] = geometry_.face(axis);
      const std::vector<double>& below = ghosts_[std::size_t{2} * axis];
      const std::vector<double>& above = ghosts_[std::size_t{2} * axis + 1];
      for (std::int64_t site = 0; site < geometry_.volume(); ++site) {
        const std::int64_t ghost = site / stride * block + site % block;
        const double sum = (site % stride < block ? below[ghost] : field_[site - block]) +
                           (site % stride >= stride - block ? above[ghost] : field_[site + block]);
        next[site] += sum / (2 * geometry_.dimension());
      }
    }
    std::ranges::copy(next, field_.begin());  // The declared sends point into the field.
    node_.process().compute(geometry_.volume());
  }

  /// Of the whole lattice. It depends on every bit of every site, and on where each lies.
  std::int64_t checksum() {
    std::uint64_t sum = 0;
    for (std::int64_t site = 0; site < geometry_.volume(); ++site) {
      sum += std::bit_cast<std::uint64_t>(field_[site]) * (2 * globalIndex(site) + 1);
    }
    return node_.sum(static_cast<std::int64_t>(sum));
  }

 private:
  std::int64_t globalIndex(std::int64_t site) const {
    fabricsim::Shape position = fabricsim::coordinatesOf(site, geometry_.subgrid());
    for (int axis = 0; axis < geometry_.dimension(); ++axis) {
      position[axis] += geometry_.coordinates()[axis] * geometry_.subgrid()[axis];
    }
    return fabricsim::indexOf(position, geometry_.lattice());
  }

  fabricsim::LatticeNode& node_;
  fabricsim::Geometry geometry_;
  std::vector<double> field_;
  std::vector<std::vector<double>> ghosts_;
  std::vector<fabricsim::DeclaredMessage> messages_;
};
