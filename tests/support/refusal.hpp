#pragma once

#include <string>

#include "fabricsim/base/error.hpp"

namespace fabricsim {

/// The message of the error that `action` throws.
template <typename Error = InputError, typename Action>
std::string refusalOf(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "(nothing was refused)";
}

}  // namespace fabricsim
