target_sources(hoshi PRIVATE
  job.cpp
  labels.cpp
  options.cpp
  players.cpp
  runner.cpp
)
