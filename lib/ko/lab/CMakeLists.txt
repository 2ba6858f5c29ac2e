target_sources(hoshi PRIVATE
  abilities.cpp
  bait.cpp
  evidence.cpp
  lab.cpp
  minimize.cpp
  report.cpp
  scratch_file.cpp
  subject.cpp
  trials.cpp
)
