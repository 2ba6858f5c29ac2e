target_sources(hoshi PRIVATE
  counts.cpp
  komi.cpp
  point.cpp
  rank.cpp
  rules.cpp
  spelling.cpp
  text.cpp
  threads.cpp
  version.cpp
)
