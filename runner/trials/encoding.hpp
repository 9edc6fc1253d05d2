#pragma once

#include <sstream>
#include <string>

#include <cereal/archives/portable_binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>

#include "fabricsim/base/ids.hpp"

// How a trial's result leaves its worker and is saved. The bytes are the same on every machine.
// What a `serialize` lists is part of the saved format, whose version is in trial_file.cpp.

namespace fabricsim {

template <typename Archive, typename Tag>
void serialize(Archive& archive, Id<Tag>& id) {
  archive(id.value);
}

/// For a field at the end of a result, which earlier releases did not save. It keeps its value if
/// it is missing; a record's checksum tells that from a cut.
template <typename Archive, typename Value>
void serializeAddition(Archive& archive, Value& value) {
  try {
    archive(value);
  } catch (const cereal::Exception&) {
    if (Archive::is_saving::value) {
      throw;
    }
  }
}

template <typename Value>
std::string encode(const Value& value) {
  std::ostringstream bytes;
  cereal::PortableBinaryOutputArchive archive(
      bytes, cereal::PortableBinaryOutputArchive::Options::LittleEndian());
  archive(value);
  return std::move(bytes).str();
}

template <typename Value>
Value decode(std::string encoded) {
  std::istringstream bytes(std::move(encoded));
  cereal::PortableBinaryInputArchive archive(bytes);
  Value value{};
  archive(value);
  return value;
}

}  // namespace fabricsim
