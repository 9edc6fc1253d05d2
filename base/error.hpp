#pragma once

#include <stdexcept>
#include <string_view>
#include <utility>

#include <fmt/core.h>

namespace fabricsim {

/// A mistake in what the user gave us. Its message names the value, the cause and the remedy.
class InputError : public std::runtime_error {
 public:
  template <typename... Args>
  explicit InputError(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

/// Runs `action`, and puts `place` (a flag, a file and line) before any InputError from it.
template <typename Action>
decltype(auto) withErrorPlace(std::string_view place, Action&& action) {
  try {
    return std::forward<Action>(action)();
  } catch (const InputError& error) {
    throw InputError("{}: {}", place, error.what());
  }
}

/// The same for a line's number, at no cost if there is no error.
template <typename Action>
decltype(auto) onLine(int number, Action&& action) {
  try {
    return std::forward<Action>(action)();
  } catch (const InputError& error) {
    throw InputError("line {}: {}", number, error.what());
  }
}

}  // namespace fabricsim
