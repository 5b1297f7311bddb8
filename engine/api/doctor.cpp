#include "footfall/doctor.hpp"

#include "engine/base/threads.hpp"
#include "engine/run/doctor/diagnosis.hpp"

namespace footfall {

bool diagnose(const std::function<void(std::string_view)>& on_line) {
  return engine::Threads(std::nullopt).run([&] {
    return engine::diagnose({}, [&](std::string_view line) {
      if (on_line) on_line(line);
    });
  });
}

}  // namespace footfall
