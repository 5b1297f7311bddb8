// Reads what the viewer shows of fires and hazards from a model and a run.

#include "engine/run/session/air_view.hpp"

#include <algorithm>

#include "engine/simulation/air/air_model.hpp"
#include "engine/simulation/model.hpp"
#include "engine/simulation/simulation.hpp"

namespace footfall::engine {

AirView::AirView(std::shared_ptr<const Model> model) {
  if (!model->air) return;
  has_smoke = model->air->has_smoke;
  has_temperature = model->air->has_temperature;
  has_gases = model->air->has_gases;
  limits = model->air->limits;
  model_ = std::move(model);
}

void Fates::add(const Fate& fate) {
  people.push_back(fate);
  overcome += fate.status == Status::kOvercome ? 1 : 0;
  sheltered += fate.status == Status::kSheltered ? 1 : 0;
}

Fates fates_of(const Simulation& simulation) {
  const Outcome outcome = simulation.outcome();
  Fates fates;
  fates.tenability = outcome.tenability;
  for (std::size_t id = 0; id < outcome.people.size(); ++id) {
    const PersonOutcome& person = outcome.people[id];
    fates.add({outcome.doses.empty() ? Dose() : outcome.doses[id], person.exposure, person.status});
  }
  return fates;
}

}  // namespace footfall::engine
