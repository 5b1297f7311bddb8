// Turns the present moment of a source into Visuals, redoing only what has changed.
#pragma once

#include <functional>
#include <map>

#include "render/overlays/overlay.hpp"
#include "render/playback/source.hpp"
#include "render/playback/visuals.hpp"

namespace footfall::render {

class Observer {
 public:
  explicit Observer(Source& source) : source_(source) {}

  // One of these three must follow every change to the source.
  void note_advance(const ViewSettings& settings);
  void note_edit() { ++version_; }
  void note_jump();

  // Brings a recording to that time, by way of the moments that trails need.
  void seek(double time, const ViewSettings& settings);

  struct LookOptions {
    bool interpolates = false;  // people get the offset to where they were last seen
    bool is_hurried = false;    // smoke or a costly overlay may lag, so as not to hold up the run
  };
  const Visuals& look(ViewSettings settings, LookOptions options);

 private:
  struct CachedDrawing {
    std::shared_ptr<const Drawing> drawing;
    ViewSettings settings;
    std::shared_ptr<const engine::Scene> scene;
    std::int64_t version = 0;
    Clock::time_point rests_until;
  };

  struct Density {
    DensityMap map;
    std::int64_t version = -1;
  };

  void look_at_people(const ViewSettings& settings, bool interpolates);
  void colour_people(Bodies& bodies);
  void look_at_plan(const ViewSettings& settings);
  void look_at_lifts_and_overcome(const ViewSettings& settings);
  void look_at_smoke(const ViewSettings& settings, bool is_hurried);
  void look_at_person(const ViewSettings& settings);
  std::shared_ptr<const Drawing> look_at_overlay(const Overlay& overlay,
                                                 const ViewSettings& settings, bool is_hurried);
  // What `draw` last gave, or gives now if that is out of date.
  std::shared_ptr<const Drawing> refresh(CachedDrawing& cached, const ViewSettings& settings,
                                         bool changes_with_time, bool is_hurried,
                                         const std::function<Drawing()>& draw);
  const DensityMap& fresh_density(const engine::Frame& frame, int storey);

  Source& source_;
  Visuals visuals_;
  std::int64_t version_ = 0;
  std::int64_t seen_version_ = -1;
  bool has_jumped_ = false;

  std::shared_ptr<const engine::Scene> drawn_scene_;
  ViewSettings drawn_for_;
  std::pair<std::int64_t, ViewSettings> lifts_and_overcome_for_{-1,
                                                                {}};  // the version, and the view
  CachedDrawing smoke_;
  std::map<const Overlay*, CachedDrawing> overlays_;
  Tracks tracks_;
  std::vector<Density> densities_;  // by storey
};

}  // namespace footfall::render
