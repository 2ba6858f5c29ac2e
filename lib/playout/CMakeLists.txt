target_sources(hoshi PRIVATE
  counting.cpp
  game_record.cpp
  options.cpp
  part.cpp
  part_json.cpp
  plan.cpp
  played_game.cpp
  resumption.cpp
  runner.cpp
  tally.cpp
  verification.cpp
)
target_link_libraries(hoshi PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
