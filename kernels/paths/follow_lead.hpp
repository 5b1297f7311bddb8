#pragma once

#include "kernels/fixtures.hpp"
#include "kernels/paths/follow_route.hpp"

// From where someone stands to an aim on the way that their crowd's planner has found.
namespace footfall::kernels {

// They look so many marks beyond the one they make for, and as many back.
inline constexpr int kMarksInView = 6;
inline constexpr int kDiscsInView = 24;
// An attraction point is at least this far away (m).
inline constexpr float kLeastAttraction = 1.5F;
// Nobody aims at a mark that they stand on (m).
inline constexpr float kUnderfoot = 0.2F;

// From 0 to 1, and someone's own for good.
FOOTFALL_INLINE float whim_of(std::uint32_t id) {
  return static_cast<float>(mix_bits(id, 0) >> 24) * (1.0F / 255);
}

// Returns whether it is a new one. A lead holds for one surface and one leg of a journey.
FOOTFALL_INLINE bool take_up_lead(const Lead& lead, std::uint32_t tag, Course& course) {
  const bool is_new = course.lead_serial != lead.serial;
  course.lead_serial = lead.serial;
  if (lead.count == 0 || lead.tag != tag) {
    course.flags &= ~Course::kIsLed;
    return false;
  }
  if (!is_new) return false;
  course.mark = 0;
  course.serial = lead.route_serial;
  course.stop = lead.stop;
  course.beyond_stop = lead.beyond_stop;
  course.flags = (course.flags & Course::kHasAim) | Course::kIsLed;
  return true;
}

// Geraerts and Overmars draw someone to the furthest disc that holds their body. This is the mark
// after that one, so that a disc no wider than the body still leads on.
FOOTFALL_INLINE int attraction_mark(const Mark* marks, int last, int mark, Vec2 point) {
  int chosen = mark;
  for (int index = mark; index < last && index < mark + kDiscsInView; ++index) {
    if (length(marks[index].centre - point) <= marks[index].room ||
        (index == chosen && length(marks[index].point - point) < kLeastAttraction)) {
      chosen = index + 1;
    }
  }
  return chosen;
}

// False once they are near its end, or have been swept out of sight of it.
FOOTFALL_INLINE bool follow_lead(const Outlook& from, const Lead& lead, const Mark* all_marks,
                                 Course& course) {
  const Mark* marks = all_marks + lead.first;
  const int last = lead.count - 1;
  const int mark = course.mark;
  const int furthest = lead.is_corridor != 0        ? attraction_mark(marks, last, mark, from.point)
                       : mark + kMarksInView < last ? mark + kMarksInView
                                                    : last;
  for (int index = furthest; index >= 0 && index >= mark - kMarksInView; --index) {
    const Vec2 line = marks[index].point - from.point;
    const float range = length(line);
    const bool is_too_far = lead.is_corridor == 0 && index > mark && range > kCourseRange;
    const bool is_passed = index < mark && dot(line, marks[mark].point - from.point) <= 0;
    if (is_too_far || is_passed || (range < kUnderfoot && index < last) ||
        open_share(from, from.point, marks[index].point, 0) < 1) {
      continue;
    }
    course.mark = index;
    if (index == last && range < kLeadEnd) return false;
    course.aim = marks[index].point;
    course.beyond_aim = marks[index].beyond;
    course.passage = kNone;
    course.flags |= Course::kHasAim;
    return true;
  }
  return false;
}

}  // namespace footfall::kernels
