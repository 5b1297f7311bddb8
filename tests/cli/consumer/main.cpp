#include <footfall/run.hpp>
#include <footfall/version.hpp>
#include <iostream>

// Usage: consumer SCENE FOLDER. Succeeds if everyone gets out.
int main(int argc, char** argv) {
  if (argc != 3) return 2;
  footfall::RunOptions options;
  options.out = argv[2];
  const footfall::RunReport report = footfall::run_scene(argv[1], options);
  std::cout << "footfall " << footfall::version() << ": " << report.arrived << " arrived\n";
  return report.evacuation_time ? 0 : 1;
}
