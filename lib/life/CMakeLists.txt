target_sources(hoshi PRIVATE
  agreement.cpp
  benson.cpp
  borders.cpp
  estimate.cpp
  fight.cpp
  pattern_board.cpp
  patterns.cpp
  policy.cpp
  rave_tree.cpp
  reading.cpp
  record_score.cpp
  tactics.cpp
)
