#include <footfall/simulation.hpp>
#include <footfall/version.hpp>
#include <iostream>

// Usage: consumer SCENE FOLDER. Succeeds if everyone gets out.
int main(int argc, char** argv) {
  if (argc != 3) return 2;
  footfall::SimulationOptions options;
  options.out = argv[2];
  footfall::Simulation simulation(argv[1], options);
  simulation.step_until(5);
  std::cout << simulation.positions().size() << " are inside after 5 s\n";
  simulation.change(R"(set = { "simulation.routing" = "shortest" })");
  while (!simulation.finished()) simulation.step();

  const footfall::RunReport report = simulation.report();
  std::cout << "footfall " << footfall::version() << ": " << report.arrived << " arrived\n";
  return report.evacuation_time ? 0 : 1;
}
