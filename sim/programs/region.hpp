#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <span>
#include <type_traits>

namespace fabricsim {

/// The memory that a message is read from or written to: blocks of equal length, a stride apart.
template <typename Byte>
class BasicRegion {
 public:
  /// No bytes at all.
  BasicRegion() = default;

  /// A whole array, vector or span.
  template <typename Values, typename = decltype(std::data(std::declval<Values&>()))>
  BasicRegion(Values&& values)  // NOLINT(bugprone-forwarding-reference-overload): it has data().
      : BasicRegion(std::data(values), std::size(values), 0, 1) {}

  /// The lengths count values.
  template <typename Value>
  BasicRegion(Value* first, std::size_t blockLength, std::size_t stride, std::size_t blocks)
      : first_(reinterpret_cast<Byte*>(first)),
        blockBytes_(blockLength * sizeof(Value)),
        strideBytes_(stride * sizeof(Value)),
        blocks_(blocks) {
    static_assert(std::is_trivially_copyable_v<Value>);
  }

  std::size_t bytes() const { return blockBytes_ * blocks_; }

  /// Offsets count the bytes of the blocks alone.
  void read(std::size_t offset, std::span<std::byte> into) const {
    forEachPiece(offset, into.size(), [&](Byte* piece, std::size_t done, std::size_t length) {
      std::copy_n(piece, length, into.data() + done);
    });
  }
  void write(std::size_t offset, std::span<const std::byte> from) const {
    forEachPiece(offset, from.size(), [&](Byte* piece, std::size_t done, std::size_t length) {
      std::copy_n(from.data() + done, length, piece);
    });
  }

 private:
  template <typename Visit>
  void forEachPiece(std::size_t offset, std::size_t length, Visit visit) const {
    for (std::size_t done = 0; done < length;) {
      const std::size_t within = (offset + done) % blockBytes_;
      const std::size_t piece = std::min(length - done, blockBytes_ - within);
      visit(first_ + (offset + done) / blockBytes_ * strideBytes_ + within, done, piece);
      done += piece;
    }
  }

  Byte* first_ = nullptr;
  std::size_t blockBytes_ = 0;
  std::size_t strideBytes_ = 0;
  std::size_t blocks_ = 0;
};

using Region = BasicRegion<std::byte>;
using ConstRegion = BasicRegion<const std::byte>;

}  // namespace fabricsim
