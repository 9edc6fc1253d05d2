#pragma once

#include <array>
#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <unistd.h>

namespace fabricsim {

/// Returns `result`, or throws with errno if it is the -1 of a failed system call.
template <typename Result>
Result checkedCall(Result result, const char* what) {
  if (result < 0) {
    throw std::system_error(errno, std::generic_category(), what);
  }
  return result;
}

/// Owns a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int descriptor = -1) : descriptor_(descriptor) {}
  Descriptor(Descriptor&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~Descriptor() {
    if (descriptor_ >= 0) {
      close(descriptor_);
    }
  }

  int get() const { return descriptor_; }

  /// Waits for bytes and appends them. False means that the other end is closed.
  bool readInto(std::string& bytes) const {
    std::array<char, 1 << 16> chunk;
    const ssize_t count = checkedCall(
        TEMP_FAILURE_RETRY(read(descriptor_, chunk.data(), chunk.size())), "cannot read a pipe");
    bytes.append(chunk.data(), count);
    return count > 0;
  }

  /// If it fails, errno tells why.
  bool writeAll(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t count = TEMP_FAILURE_RETRY(write(descriptor_, bytes.data(), bytes.size()));
      if (count < 0) {
        return false;
      }
      bytes.remove_prefix(count);
    }
    return true;
  }

 private:
  int descriptor_;
};

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    checkedCall(pipe2(ends.data(), O_CLOEXEC), "cannot open a pipe");
    reading = Descriptor(ends[0]);
    writing = Descriptor(ends[1]);
  }

  Descriptor reading;
  Descriptor writing;
};

}  // namespace fabricsim
