target_sources(hoshi PRIVATE
  client.cpp
  clock.cpp
  contestant.cpp
  ending.cpp
  gtp_engine.cpp
  match.cpp
  player.cpp
  process.cpp
  referee.cpp
  standing.cpp
  warden.cpp
  words.cpp
)
