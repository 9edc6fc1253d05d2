#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <vector>

namespace fabricsim::mpi {

/// The bytes of a message, without the gaps of its datatype. Copies and parts share them, so only
/// whoever has just made a payload may write to it.
class Payload {
 public:
  Payload() = default;
  explicit Payload(std::size_t size)
      : bytes_(static_cast<std::byte*>(::operator new(size)),
               [](std::byte* bytes) { ::operator delete(bytes); }),
        size_(size) {}

  static Payload joined(const std::vector<Payload>& parts) {
    std::size_t size = 0;
    for (const Payload& part : parts) {
      size += part.size();
    }
    Payload whole(size);
    std::byte* end = whole.data();
    for (const Payload& part : parts) {
      end = std::copy_n(part.data(), part.size(), end);
    }
    return whole;
  }

  std::byte* data() const { return bytes_.get(); }
  std::size_t size() const { return size_; }

  Payload part(std::size_t from, std::size_t to) const {
    Payload part;
    part.bytes_ = {bytes_, data() + from};
    part.size_ = to - from;
    return part;
  }

  /// The bytes before `start` move to the end.
  Payload rotated(std::size_t start) const { return joined({part(start, size_), part(0, start)}); }

  /// Into `count` parts of one size.
  std::vector<Payload> split(std::size_t count) const {
    std::vector<Payload> parts;
    for (std::size_t index = 0; index < count; ++index) {
      parts.push_back(part(index * (size_ / count), (index + 1) * (size_ / count)));
    }
    return parts;
  }

 private:
  std::shared_ptr<std::byte> bytes_;
  std::size_t size_ = 0;
};

}  // namespace fabricsim::mpi
