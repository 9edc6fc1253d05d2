#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "fabricsim/sim/cycle.hpp"
#include "fabricsim/sim/fabric/wormhole/pipeline.hpp"

namespace fabricsim {

/// A separable allocator with a round-robin arbiter at each input and each output. An arbiter moves
/// on only when its choice ends in a match. No two switches share an arbiter, so one allocator
/// serves a whole network, and the order of the requests does not matter.
class Allocator {
 public:
  struct Request {
    std::uint32_t input;
    std::uint32_t output;
    /// Askers take turns where they share both an input and an output.
    std::uint32_t asker;
    /// The lowest goes first, whoever's turn it is.
    Cycle rank;
  };

  Allocator(std::size_t inputs, std::size_t outputs, AllocatorKind kind, int iterations)
      : inputs_(inputs), outputs_(outputs), kind_(kind), iterations_(iterations) {}

  static constexpr std::size_t bytesOfArbiter() { return sizeof(Arbiter); }

  void add(const Request& request) { requests_.push_back(request); }

  /// Hands each request to one of the two, which must add none.
  template <typename Granted, typename Refused>
  void allocate(Granted granted, Refused refused) {
    for (int iteration = 1; !requests_.empty(); ++iteration) {
      if (kind_ == AllocatorKind::InputFirst) {
        match<&Allocator::atInput, &Allocator::atOutput>(iteration == 1, granted);
      } else {
        match<&Allocator::atOutput, &Allocator::atInput>(iteration == 1, granted);
      }
      for (const Request& request : losers_) {
        if (iteration == iterations_ || inputs_[request.input].matchedIn == round_ ||
            outputs_[request.output].matchedIn == round_) {
          refused(request);
        } else {
          requests_.push_back(request);
        }
      }
      losers_.clear();
    }
  }

 private:
  struct Arbiter {
    const Request* choice = nullptr;
    std::uint64_t matchedIn = 0;
    /// The first numbers in line, of the other side and of the askers.
    std::uint32_t turn = 0;
    std::uint32_t askerTurn = 0;
  };
  struct Contest {
    Arbiter& arbiter;
    std::uint32_t Request::*rival;
  };

  Contest atInput(const Request& request) { return {inputs_[request.input], &Request::output}; }
  Contest atOutput(const Request& request) { return {outputs_[request.output], &Request::input}; }

  void enter(Contest contest, const Request& request) {
    // Unsigned differences put the numbers before the turn last, with no modulus.
    const auto place = [&](const Request& of) {
      return std::tuple(of.rank, of.*contest.rival - contest.arbiter.turn,
                        of.asker - inputs_[of.input].askerTurn);
    };
    if (contest.arbiter.choice == nullptr || place(request) < place(*contest.arbiter.choice)) {
      contest.arbiter.choice = &request;
    }
  }

  /// Whether the arbiter has chosen this request. It is then ready for the next round.
  static bool wins(Contest contest, const Request& request) {
    if (contest.arbiter.choice != &request) {
      return false;
    }
    contest.arbiter.choice = nullptr;
    return true;
  }

  template <auto First, auto Second, typename Granted>
  void match(bool movesTurns, Granted granted) {
    ++round_;
    for (const Request& request : requests_) {
      enter((this->*First)(request), request);
    }
    for (const Request& request : requests_) {
      if (wins((this->*First)(request), request)) {
        enter((this->*Second)(request), request);
      }
    }
    for (const Request& request : requests_) {
      if (!wins((this->*Second)(request), request)) {
        losers_.push_back(request);
        continue;
      }
      Arbiter& input = inputs_[request.input];
      Arbiter& output = outputs_[request.output];
      input.matchedIn = output.matchedIn = round_;
      input.askerTurn = request.asker + 1;
      if (movesTurns) {
        input.turn = request.output + 1;
        output.turn = request.input + 1;
      }
      granted(request);
    }
    requests_.clear();
  }

  std::vector<Arbiter> inputs_;
  std::vector<Arbiter> outputs_;
  AllocatorKind kind_;
  int iterations_;
  std::uint64_t round_ = 0;
  std::vector<Request> requests_;
  std::vector<Request> losers_;
};

}  // namespace fabricsim
