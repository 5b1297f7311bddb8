// Builds and caches each part of the Visuals.
#include "render/playback/observer.hpp"

#include "render/drawing/air.hpp"
#include "render/drawing/plan.hpp"
#include "render/drawing/run_state.hpp"

namespace footfall::render {
namespace {

// Over a longer time, a straight line between two places would cut corners. In seconds.
constexpr double kLongestInterpolation = 1.01;

// While the run plays, an overlay is not remade for this many times as long as it took to make.
constexpr int kRestPerWork = 4;

bool any_needs(const ViewSettings& settings, Needs needs) {
  return std::any_of(settings.overlays.begin(), settings.overlays.end(),
                     [needs](const Overlay* overlay) { return overlay->needs == needs; });
}

engine::PersonReport report_from(const engine::Instance& instance, const engine::Frame& frame) {
  engine::PersonReport report;
  report.person = instance.person;
  report.crowd = instance.crowd;
  report.floor = instance.floor;
  report.status = engine::Status::kWalking;
  report.position = frame.origins[instance.floor] + Point{instance.x, instance.y};
  report.radius = instance.radius;
  report.speed = instance.speed;
  return report;
}

// With a margin, a small pan shows no bare strip before a drawing follows.
Box view_with_margin(const ViewSettings& settings) {
  return Box{settings.low, settings.high}.grown(40 * settings.pixel);
}

}  // namespace

void Observer::note_advance(const ViewSettings& settings) {
  ++version_;
  if (!any_needs(settings, Needs::kTracks)) {
    tracks_.clear();
  } else if (tracks_.is_due(source_.time())) {
    tracks_.record(source_.frame(false));
  }
}

void Observer::note_jump() {
  ++version_;
  has_jumped_ = true;
  tracks_.clear();
}

void Observer::seek(double time, const ViewSettings& settings) {
  source_.skip_to(any_needs(settings, Needs::kTracks) ? time - Tracks::kSeconds : time);
  note_jump();
  while (!source_.finished() && source_.time() + source_.interval() <= time + 1e-6) {
    source_.advance();
    note_advance(settings);
  }
}

const DensityMap& Observer::fresh_density(const engine::Frame& frame, int storey) {
  Density& density = densities_[storey];
  if (std::exchange(density.version, version_) != version_) {
    density.map.update(frame, visuals_.building->storeys[storey].surfaces);
  }
  return density.map;
}

void Observer::colour_people(Bodies& bodies) {
  if (!colours_by_extra(bodies.colouring)) return;
  const std::vector<engine::Instance>& instances = bodies.frame->instances;
  bodies.extras.resize(instances.size());
  if (bodies.colouring == Colouring::kExit) {
    const std::vector<std::int32_t> exits =
        engine::target_exits(source_.session()->simulation(), instances);
    for (std::size_t i = 0; i < exits.size(); ++i) {
      bodies.extras[i].value = static_cast<float>(exits[i]);
    }
    return;
  }
  const engine::Frame& frame = *bodies.frame;
  if (bodies.colouring == Colouring::kDose) {
    for (std::size_t i = 0; i < instances.size(); ++i) {
      bodies.extras[i].value = dose_of(visuals_.fates->people[instances[i].person], frame.air);
    }
    return;
  }
  const std::vector<int>& storey_indices = visuals_.building->storey_indices;
  for (std::size_t i = 0; i < instances.size(); ++i) {
    const engine::Instance& instance = instances[i];
    const int storey = storey_indices[bodies.is_stacked ? instance.floor : bodies.floor];
    bodies.extras[i].value = fresh_density(frame, storey)
                                 .at(frame.origins[instance.floor] + Point{instance.x, instance.y});
  }
}

void Observer::look_at_people(const ViewSettings& settings, bool interpolates) {
  const engine::Session* session = source_.session();
  const bool counts_heads = session != nullptr && needs_head_count(*session->scene());
  const bool marks_people = session != nullptr && has_smoke(*session->scene());
  const bool needs_host =
      interpolates || !settings.takes_device_instances || settings.person || counts_heads ||
      marks_people || settings.is_stacked || colours_by_extra(settings.colouring) ||
      any_needs(settings, Needs::kPeople) || any_needs(settings, Needs::kTracks);
  const Bodies* before = visuals_.bodies.get();
  const bool is_stale =
      version_ != seen_version_ || (needs_host && before->frame->device_instances);
  const auto colouring_for = [&](const engine::Frame& frame) {
    return can_colour(settings.colouring, frame, session != nullptr) ? settings.colouring
                                                                     : Colouring::kSpeed;
  };
  if (!is_stale && before->colouring == colouring_for(*before->frame) &&
      before->floor == settings.floor && before->is_stacked == settings.is_stacked) {
    return;
  }

  auto bodies = is_stale ? std::make_shared<Bodies>() : std::make_shared<Bodies>(*before);
  if (is_stale) {
    bodies->frame = std::make_shared<engine::Frame>(source_.frame(!needs_host));
    if (interpolates && before != nullptr && !has_jumped_ &&
        bodies->frame->time - before->frame->time <= kLongestInterpolation) {
      bodies->extras = offsets_to_previous(*bodies->frame, *before->frame);
    }
  }
  const engine::Frame& frame = *bodies->frame;
  if (before == nullptr || before->frame->scene != frame.scene) {
    visuals_.building = std::make_shared<Building>(*frame.scene);
    densities_.resize(visuals_.building->storeys.size());
  }
  const Building& building = *visuals_.building;
  if (is_stale) {
    visuals_.head_counts = count_heads(frame, building);
    visuals_.fates = has_fates(frame) ? std::make_shared<engine::Fates>(source_.fates()) : nullptr;
  }
  bodies->colouring = colouring_for(frame);
  bodies->floor =
      building.storey_of(settings.floor < std::ssize(building.storey_indices) ? settings.floor : 0)
          .floor;
  bodies->is_stacked = settings.is_stacked;
  gather(*bodies, building);
  colour_people(*bodies);
  visuals_.bodies = std::move(bodies);
  seen_version_ = version_;
  has_jumped_ = false;
}

void Observer::look_at_plan(const ViewSettings& settings) {
  const std::shared_ptr<const engine::Scene>& scene = visuals_.bodies->frame->scene;
  if (scene == drawn_scene_ && settings.floor == drawn_for_.floor &&
      settings.colouring == drawn_for_.colouring && settings.is_stacked == drawn_for_.is_stacked) {
    return;
  }
  const Building& building = *visuals_.building;
  const bool tints_exits = settings.colouring == Colouring::kExit;
  visuals_.ground = visuals_.fixtures = nullptr;
  visuals_.storeys.clear();
  if (settings.is_stacked) {
    for (const Storey& storey : building.storeys) {
      visuals_.storeys.push_back(
          std::make_shared<Drawing>(draw_stacked_storey(*scene, building, storey, tints_exits)));
    }
  } else {
    visuals_.ground = std::make_shared<Drawing>(draw_ground(*scene, building, visuals_.storey()));
    visuals_.fixtures =
        std::make_shared<Drawing>(draw_fixtures(*scene, building, visuals_.storey(), tints_exits));
  }
  drawn_scene_ = scene;
  drawn_for_ = settings;
}

void Observer::look_at_lifts_and_overcome(const ViewSettings& settings) {
  const std::pair wanted(version_, settings);
  if (std::exchange(lifts_and_overcome_for_, wanted) == wanted) return;
  const engine::Scene& scene = *visuals_.bodies->frame->scene;
  const engine::Session* session = source_.session();
  const Storey& storey = visuals_.storey();
  if (!scene.lifts.empty()) {
    std::vector<engine::LiftReport> reports;
    if (session != nullptr) reports = engine::report_lifts(session->simulation());
    visuals_.lifts =
        std::make_shared<Drawing>(settings.is_stacked ? draw_lift_shafts(scene, reports)
                                                      : draw_lift_landings(scene, storey, reports));
  }
  visuals_.overcome.reset();
  if (!visuals_.fates || visuals_.fates->overcome == 0) return;
  visuals_.overcome = std::make_shared<Drawing>(
      draw_overcome(*visuals_.bodies->frame, *visuals_.fates, *visuals_.building,
                    settings.is_stacked ? nullptr : &storey, settings.pixel));
}

std::shared_ptr<const Drawing> Observer::refresh(CachedDrawing& cached,
                                                 const ViewSettings& settings,
                                                 bool changes_with_time, bool is_hurried,
                                                 const std::function<Drawing()>& draw) {
  const std::shared_ptr<const engine::Scene>& scene = visuals_.bodies->frame->scene;
  const bool is_current = cached.settings == settings && cached.scene == scene &&
                          (!changes_with_time || cached.version == version_);
  const bool may_lag = is_hurried && Clock::now() < cached.rests_until &&
                       cached.settings.floor == settings.floor &&
                       cached.settings.is_stacked == settings.is_stacked;
  if (cached.drawing && (is_current || may_lag)) return cached.drawing;

  const Clock::time_point start = Clock::now();
  auto drawing = std::make_shared<Drawing>(draw());
  const Clock::time_point end = Clock::now();
  cached = {drawing, settings, scene, version_, end + (end - start) * kRestPerWork};
  return drawing;
}

void Observer::look_at_smoke(const ViewSettings& settings, bool is_hurried) {
  const engine::Frame& frame = *visuals_.bodies->frame;
  visuals_.smoke.reset();
  // It would muddy the colours of those overlays.
  if (!frame.air.has_smoke || any_needs(settings, Needs::kSmoke) ||
      any_needs(settings, Needs::kHeat))
    return;
  visuals_.smoke = refresh(smoke_, settings, true, is_hurried, [&] {
    const Storey& storey = visuals_.storey();
    Drawing smoke(storey.bounds.low);
    for (int surface = 0; surface < std::ssize(frame.scene->floors); ++surface) {
      if (!settings.is_stacked && !storey.shows(surface)) continue;
      smoke.relief = visuals_.building->reliefs[surface];
      const Box box = settings.is_stacked ? visuals_.building->storey_of(surface).bounds
                                          : view_with_margin(settings);
      draw_smoke(smoke, frame, surface, box, settings.pixel);
    }
    return smoke;
  });
}

void Observer::look_at_person(const ViewSettings& settings) {
  visuals_.person.reset();
  visuals_.person_instance.reset();
  visuals_.routes.reset();
  if (!settings.person) return;

  const Bodies& bodies = *visuals_.bodies;
  for (std::size_t i = 0; i < bodies.frame->instances.size(); ++i) {
    const engine::Instance& instance = bodies.frame->instances[i];
    if (instance.person != *settings.person || instance.radius == 0) continue;
    visuals_.person = report_from(instance, *bodies.frame);
    if (bodies.instances()[i].floor == bodies.floor) visuals_.person_instance = i;
  }
  if (const engine::Session* session = source_.session()) {
    visuals_.person = engine::report_person(session->simulation(), *settings.person);
  }
  if (!visuals_.person) return;
  if (visuals_.fates) {
    // Only that tells whether they are overcome, in a refuge or waiting for help.
    engine::PersonReport& person = *visuals_.person;
    person.status = visuals_.fates->people.at(person.person).status;
    if (person.status == engine::Status::kOvercome || person.status == engine::Status::kSheltered) {
      person.exit = person.waypoint = std::nullopt;
      person.abstract_route.clear();
      person.field_way.clear();
      person.ways.clear();
    }
  }
  visuals_.routes = std::make_shared<Drawing>(draw_routes(
      *visuals_.person, *visuals_.building, settings.is_stacked ? nullptr : &visuals_.storey()));
}

std::shared_ptr<const Drawing> Observer::look_at_overlay(const Overlay& overlay,
                                                         const ViewSettings& settings,
                                                         bool is_hurried) {
  const engine::Frame& frame = *visuals_.bodies->frame;
  return refresh(overlays_[&overlay], settings, overlay.needs != Needs::kPlan, is_hurried, [&] {
    const Box box = common_part(view_with_margin(settings), visuals_.storey().bounds.grown(1));
    Drawing drawing(visuals_.ground->origin);
    if (is_empty(box)) return drawing;
    const int storey = visuals_.building->storey_indices[settings.floor];
    const engine::Session* session = source_.session();
    overlay.draw({.frame = frame,
                  .simulation = session != nullptr ? &session->simulation() : nullptr,
                  .density = overlay.needs == Needs::kPeople ? fresh_density(frame, storey)
                                                             : densities_[storey].map,
                  .tracks = tracks_,
                  .storey = visuals_.storey(),
                  .field = settings.field,
                  .box = box,
                  .pixel = settings.pixel},
                 drawing);
    return drawing;
  });
}

const Visuals& Observer::look(ViewSettings settings, LookOptions options) {
  // The settings may date from another scene, or from before an undo.
  const engine::Session* session = source_.session();
  const int fields =
      session != nullptr ? static_cast<int>(engine::list_fields(session->simulation()).size()) : 0;
  if (settings.field >= fields) settings.field = 0;
  if (settings.is_stacked) settings.overlays.clear();
  look_at_people(settings, options.interpolates);
  settings.floor = visuals_.bodies->floor;
  settings.colouring = visuals_.bodies->colouring;
  std::erase_if(settings.overlays, [&](const Overlay* overlay) {
    return (overlay->needs == Needs::kSimulation && fields == 0) ||
           lacks_air(*overlay, visuals_.bodies->frame->air);
  });

  look_at_plan(settings);
  look_at_lifts_and_overcome(settings);
  look_at_smoke(settings, options.is_hurried);
  look_at_person(settings);
  visuals_.overlays.clear();
  for (const Overlay* overlay : settings.overlays) {
    visuals_.overlays.insert(
        overlay->covers_floor ? visuals_.overlays.begin() : visuals_.overlays.end(),
        look_at_overlay(*overlay, settings, options.is_hurried));
  }
  return visuals_;
}

}  // namespace footfall::render
