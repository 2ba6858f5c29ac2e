target_sources(hoshi PRIVATE
  dataset_check.cpp
  dataset_writer.cpp
  export.cpp
  folder.cpp
  labels.cpp
  layout_table.cpp
  leela_text.cpp
  manifest.cpp
  plan.cpp
  plane_changes.cpp
  planes.cpp
  position.cpp
  recorded_game.cpp
  seal.cpp
  shard.cpp
)
target_link_libraries(hoshi PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
