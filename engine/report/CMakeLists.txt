target_sources(footfall PRIVATE chart.cpp chart_csv.cpp markup.cpp page.cpp scale.cpp)
