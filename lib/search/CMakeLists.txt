target_sources(hoshi PRIVATE
  gumbel.cpp
  gumbel_tree.cpp
  ladder.cpp
  mcts.cpp
  passing.cpp
  priors.cpp
  search.cpp
  uniform.cpp
)
