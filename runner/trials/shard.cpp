#include "fabricsim/runner/trials/shard.hpp"

namespace fabricsim {
namespace {

Shard parseShard(std::string_view text) {
  const std::vector<std::string> parts = split(text, '/');
  if (parts.size() != 2 || !toInteger(parts[0]) || !toInteger(parts[1])) {
    throw InputError("'{}' is not a shard; write the first of four as 0/4", text);
  }
  const std::int64_t index = *toInteger(parts[0]);
  const std::int64_t count = withErrorPlace(
      "the number of shards", [&] { return parseInteger(parts[1], 1, Shard::maxCount); });
  if (index < 0 || index >= count) {
    throw InputError("there is no shard {0}; they count from 0/{1} to {2}/{1}", text, count,
                     count - 1);
  }
  return {static_cast<std::uint32_t>(index), static_cast<std::uint32_t>(count)};
}

}  // namespace

ValueKind<Shard> shards() {
  return {"I/N", parseShard,
          [](const Shard& shard) { return fmt::format("{}/{}", shard.index, shard.count); }};
}

}  // namespace fabricsim
