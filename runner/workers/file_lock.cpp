#include "fabricsim/runner/workers/file_lock.hpp"

#include <chrono>
#include <thread>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "fabricsim/base/error.hpp"

namespace fabricsim {

Descriptor openLocked(const std::filesystem::path& path, const std::filesystem::path& shown) {
  // The workers of a killed run hold its lock until they are gone. Some file systems have none.
  for (int tries = 0; tries <= 40; ++tries) {
    Descriptor file(checkedCall(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666),
                                ("cannot write " + path.string()).c_str()));
    struct stat status {};
    // Its last holder may have removed it since it was opened.
    if ((flock(file.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) &&
        fstat(file.get(), &status) == 0 && status.st_nlink > 0) {
      return file;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  throw InputError("another fabricsim is writing '{}'; wait for it, or choose another --out",
                   shown.string());
}

}  // namespace fabricsim
