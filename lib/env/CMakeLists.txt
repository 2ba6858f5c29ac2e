target_sources(hoshi PRIVATE
  crew.cpp
  game_batch.cpp
  pages.cpp
  vector_env.cpp
)
