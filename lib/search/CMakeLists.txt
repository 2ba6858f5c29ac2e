target_sources(hoshi PRIVATE
  gumbel.cpp
  gumbel_tree.cpp
)
