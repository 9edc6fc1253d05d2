#pragma once

#include <functional>
#include <memory>

namespace fabricsim {

/// SimGrid actors, numbered from 0, which run during runOnSimGrid. All must have ended by then.
class Actors {
 public:
  /// `body` must not throw, as SimGrid would abort.
  Actors(int count, const std::function<void(int)>& body);
  Actors(const Actors&) = delete;
  Actors& operator=(const Actors&) = delete;
  ~Actors();

  /// The actor itself calls this.
  void block(int index);
  /// Once for each block, and only from the model or a timer.
  void wake(int index);

 private:
  struct Gates;
  std::unique_ptr<Gates> gates_;
};

}  // namespace fabricsim
