#include "render/playback/observer.hpp"

#include "render/drawing/lifts.hpp"
#include "render/drawing/plan.hpp"
#include "render/playback/routes.hpp"
#include "render/playback/smoke.hpp"

namespace footfall::render {
namespace {

// Over a longer time, a straight line between two places would cut corners.
constexpr double kLongestGlide = 1.01;

// While the run plays, an overlay rests for this many times as long as it took to make.
constexpr int kRestPerWork = 4;

bool any_needs(const Interest& interest, Needs needs) {
  return std::any_of(interest.overlays.begin(), interest.overlays.end(),
                     [needs](const Overlay* overlay) { return overlay->needs == needs; });
}

bool colours_by_trait(Colouring colouring) {
  return colouring == Colouring::kDensity || colouring == Colouring::kExit;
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
Box view_with_margin(const Interest& interest) {
  return Box{interest.low, interest.high}.grown(40 * interest.pixel);
}

}  // namespace

void Observer::note_advance(const Interest& interest) {
  ++version_;
  if (!any_needs(interest, Needs::kTracks)) {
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

void Observer::seek(double time, const Interest& interest) {
  source_.skip_to(any_needs(interest, Needs::kTracks) ? time - Tracks::kSeconds : time);
  note_jump();
  while (!source_.finished() && source_.time() + source_.interval() <= time + 1e-6) {
    source_.advance();
    note_advance(interest);
  }
}

const DensityMap& Observer::fresh_density(const engine::Frame& frame, int storey) {
  Density& density = densities_[storey];
  if (std::exchange(density.version, version_) != version_) {
    density.map.update(frame, sight_.building->storeys[storey].surfaces);
  }
  return density.map;
}

void Observer::colour_people(Bodies& bodies) {
  if (!colours_by_trait(bodies.colouring)) return;
  const std::vector<engine::Instance>& instances = bodies.frame->instances;
  bodies.traits.resize(instances.size());
  if (bodies.colouring == Colouring::kExit) {
    const std::vector<std::int32_t> exits =
        engine::target_exits(source_.session()->simulation(), instances);
    for (std::size_t i = 0; i < exits.size(); ++i) {
      bodies.traits[i].value = static_cast<float>(exits[i]);
    }
    return;
  }
  const engine::Frame& frame = *bodies.frame;
  const std::vector<int>& homes = sight_.building->homes;
  for (std::size_t i = 0; i < instances.size(); ++i) {
    const engine::Instance& instance = instances[i];
    const int storey = homes[bodies.is_stacked ? instance.floor : bodies.floor];
    bodies.traits[i].value = fresh_density(frame, storey)
                                 .at(frame.origins[instance.floor] + Point{instance.x, instance.y});
  }
}

void Observer::look_at_people(const Interest& interest, bool glides) {
  const engine::Session* session = source_.session();
  const bool counts_heads = session != nullptr && needs_head_count(*session->scene());
  const bool needs_host =
      glides || !interest.takes_device_instances || interest.person || counts_heads ||
      interest.is_stacked || colours_by_trait(interest.colouring) ||
      any_needs(interest, Needs::kPeople) || any_needs(interest, Needs::kTracks);
  const Bodies* before = sight_.bodies.get();
  const bool is_stale =
      version_ != seen_version_ || (needs_host && before->frame->device_instances);
  if (!is_stale && before->colouring == interest.colouring && before->floor == interest.floor &&
      before->is_stacked == interest.is_stacked) {
    return;
  }

  auto bodies = is_stale ? std::make_shared<Bodies>() : std::make_shared<Bodies>(*before);
  if (is_stale) {
    bodies->frame = std::make_shared<engine::Frame>(source_.frame(!needs_host));
    if (glides && before != nullptr && !has_jumped_ &&
        bodies->frame->time - before->frame->time <= kLongestGlide) {
      bodies->traits = ways_back(*bodies->frame, *before->frame);
    }
  }
  const engine::Frame& frame = *bodies->frame;
  if (before == nullptr || before->frame->scene != frame.scene) {
    sight_.building = std::make_shared<Building>(*frame.scene);
    densities_.resize(sight_.building->storeys.size());
  }
  const Building& building = *sight_.building;
  if (is_stale) sight_.head_counts = count_heads(frame, building);
  bodies->colouring = interest.colouring;
  bodies->floor =
      building.storey_of(interest.floor < std::ssize(building.homes) ? interest.floor : 0).floor;
  bodies->is_stacked = interest.is_stacked;
  gather(*bodies, building);
  colour_people(*bodies);
  sight_.bodies = std::move(bodies);
  seen_version_ = version_;
  has_jumped_ = false;
}

void Observer::look_at_plan(const Interest& interest) {
  const std::shared_ptr<const engine::Scene>& scene = sight_.bodies->frame->scene;
  if (scene == drawn_scene_ && interest.floor == drawn_for_.floor &&
      interest.colouring == drawn_for_.colouring && interest.is_stacked == drawn_for_.is_stacked) {
    return;
  }
  const Building& building = *sight_.building;
  const bool tints_exits = interest.colouring == Colouring::kExit;
  sight_.ground = sight_.fixtures = nullptr;
  sight_.storeys.clear();
  if (interest.is_stacked) {
    for (const Storey& storey : building.storeys) {
      sight_.storeys.push_back(
          std::make_shared<Drawing>(draw_stacked_storey(*scene, building, storey, tints_exits)));
    }
  } else {
    sight_.ground = std::make_shared<Drawing>(draw_ground(*scene, building, sight_.storey()));
    sight_.fixtures =
        std::make_shared<Drawing>(draw_fixtures(*scene, building, sight_.storey(), tints_exits));
  }
  drawn_scene_ = scene;
  drawn_for_ = interest;
}

void Observer::look_at_lifts_and_smoke(const Interest& interest) {
  const std::pair wanted(version_, interest);
  if (std::exchange(lifts_and_smoke_for_, wanted) == wanted) return;
  const engine::Scene& scene = *sight_.bodies->frame->scene;
  const engine::Session* session = source_.session();
  const Storey& storey = sight_.storey();
  if (!scene.lifts.empty()) {
    std::vector<engine::LiftReport> reports;
    if (session != nullptr) reports = engine::report_lifts(session->simulation());
    sight_.lifts =
        std::make_shared<Drawing>(interest.is_stacked ? draw_lift_shafts(scene, reports)
                                                      : draw_lift_landings(scene, storey, reports));
  }
  if (session == nullptr || scene.hazards.empty()) return;
  auto smoke = std::make_shared<Drawing>(storey.bounds.low);
  for (int surface = 0; surface < std::ssize(scene.floors); ++surface) {
    if (!interest.is_stacked && !storey.shows(surface)) continue;
    smoke->relief = sight_.building->reliefs[surface];
    const Box box = interest.is_stacked ? sight_.building->storey_of(surface).bounds
                                        : view_with_margin(interest);
    draw_smoke(*smoke, session->simulation(), scene, surface, box, interest.pixel);
  }
  sight_.smoke = std::move(smoke);
}

void Observer::look_at_person(const Interest& interest) {
  sight_.person.reset();
  sight_.person_instance.reset();
  sight_.routes.reset();
  if (!interest.person) return;

  const Bodies& bodies = *sight_.bodies;
  for (std::size_t i = 0; i < bodies.frame->instances.size(); ++i) {
    const engine::Instance& instance = bodies.frame->instances[i];
    if (instance.person != *interest.person || instance.radius == 0) continue;
    sight_.person = report_from(instance, *bodies.frame);
    if (bodies.instances()[i].floor == bodies.floor) sight_.person_instance = i;
  }
  if (const engine::Session* session = source_.session()) {
    sight_.person = engine::report_person(session->simulation(), *interest.person);
  }
  if (!sight_.person) return;
  sight_.routes = std::make_shared<Drawing>(draw_routes(
      *sight_.person, *sight_.building, interest.is_stacked ? nullptr : &sight_.storey()));
}

std::shared_ptr<const Drawing> Observer::look_at_overlay(const Overlay& overlay,
                                                         const Interest& interest,
                                                         bool is_hurried) {
  const engine::Frame& frame = *sight_.bodies->frame;
  Made& made = overlays_[&overlay];
  const bool is_current = made.interest == interest && made.scene == frame.scene &&
                          (overlay.needs == Needs::kPlan || made.version == version_);
  const bool may_lag =
      is_hurried && Clock::now() < made.rests_until && made.interest.floor == interest.floor;
  if (made.drawing && (is_current || may_lag)) return made.drawing;

  const Clock::time_point start = Clock::now();
  const Box box = common_part(view_with_margin(interest), sight_.storey().bounds.grown(1));
  auto drawing = std::make_shared<Drawing>(sight_.ground->origin);
  if (!is_empty(box)) {
    const int storey = sight_.building->homes[interest.floor];
    const engine::Session* session = source_.session();
    overlay.draw({.frame = frame,
                  .simulation = session != nullptr ? &session->simulation() : nullptr,
                  .density = overlay.needs == Needs::kPeople ? fresh_density(frame, storey)
                                                             : densities_[storey].map,
                  .tracks = tracks_,
                  .storey = sight_.storey(),
                  .field = interest.field,
                  .box = box,
                  .pixel = interest.pixel},
                 *drawing);
  }
  const Clock::time_point end = Clock::now();
  made = {drawing, interest, frame.scene, version_, end + (end - start) * kRestPerWork};
  return drawing;
}

const Sight& Observer::look(Interest interest, Manner manner) {
  // The interest may date from another scene, or from before an undo.
  const engine::Session* session = source_.session();
  const int fields =
      session != nullptr ? static_cast<int>(engine::list_fields(session->simulation()).size()) : 0;
  if (session == nullptr && interest.colouring == Colouring::kExit) {
    interest.colouring = Colouring::kSpeed;
  }
  if (interest.field >= fields) interest.field = 0;
  if (interest.is_stacked) interest.overlays.clear();
  look_at_people(interest, manner.glides);
  interest.floor = sight_.bodies->floor;

  look_at_plan(interest);
  look_at_lifts_and_smoke(interest);
  look_at_person(interest);
  sight_.overlays.clear();
  for (const Overlay* overlay : interest.overlays) {
    if (overlay->needs == Needs::kSimulation && fields == 0) continue;
    sight_.overlays.insert(overlay->covers_floor ? sight_.overlays.begin() : sight_.overlays.end(),
                           look_at_overlay(*overlay, interest, manner.is_hurried));
  }
  return sight_;
}

}  // namespace footfall::render
