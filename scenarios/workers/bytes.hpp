#pragma once

#include <cstddef>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// How a worker hands plain values to its parent. Both are the same program, so no format is
// needed beyond the bytes themselves.

namespace fabricsim {

template <typename Value>
concept Plain = std::is_trivially_copyable_v<Value>;

class ByteWriter {
 public:
  template <Plain Value>
  void put(const Value& value) {
    bytes_.append(reinterpret_cast<const char*>(&value), sizeof(Value));
  }

  template <Plain Value>
  void put(const std::vector<Value>& values) {
    put(values.size());
    for (const Value& value : values) {
      put(value);
    }
  }

  void put(const std::string& text) { put(std::vector(text.begin(), text.end())); }

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  template <Plain Value>
  void get(Value& value) {
    if (rest_.size() < sizeof(Value)) {
      throw std::runtime_error("a worker's result is cut short");
    }
    std::memcpy(&value, rest_.data(), sizeof(Value));
    rest_.remove_prefix(sizeof(Value));
  }

  template <Plain Value>
  void get(std::vector<Value>& values) {
    std::size_t count = 0;
    get(count);
    values.resize(count);
    for (Value& value : values) {
      get(value);
    }
  }

  void get(std::string& text) {
    std::vector<char> letters;
    get(letters);
    text.assign(letters.begin(), letters.end());
  }

 private:
  std::string_view rest_;
};

}  // namespace fabricsim
