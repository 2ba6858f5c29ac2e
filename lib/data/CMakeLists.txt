target_sources(hoshi PRIVATE
  layout_table.cpp
  planes.cpp
)
