target_sources(footfall PRIVATE chart.cpp markup.cpp page.cpp scale.cpp)
