#include "fabricsim/runner/trials/build_id.hpp"

#include <span>

#include <link.h>

#include "fabricsim/base/checksum.hpp"

namespace fabricsim {

std::string buildId() {
  // The linker leaves a hash of all the code among the notes of the first object, the program.
  std::string notes;
  dl_iterate_phdr(
      [](dl_phdr_info* object, std::size_t /*size*/, void* text) {
        for (const auto& segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
          if (segment.p_type == PT_NOTE) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers.
            const auto* start = reinterpret_cast<const char*>(object->dlpi_addr + segment.p_vaddr);
            static_cast<std::string*>(text)->append(start, segment.p_memsz);
          }
        }
        return 1;
      },
      &notes);
  return checksumOf(notes);
}

}  // namespace fabricsim
