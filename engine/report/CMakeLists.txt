target_sources(footfall PRIVATE
  area_record.cpp areas_chapter.cpp chart.cpp chart_csv.cpp coverage.cpp density_record.cpp
  floor_picture.cpp flows_chapter.cpp inputs_chapter.cpp maps_chapter.cpp markup.cpp observer.cpp
  page.cpp phrases.cpp remaining_chapter.cpp run_report.cpp scale.cpp times_chapter.cpp)
