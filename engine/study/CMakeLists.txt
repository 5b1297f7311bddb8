target_sources(footfall PRIVATE
  agenda.cpp batch_charts.cpp batch_page.cpp batch_report.cpp batch_tables.cpp cases.cpp crew.cpp
  journal.cpp outposts.cpp record.cpp run_times.cpp workshop.cpp)
