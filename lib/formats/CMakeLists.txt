target_sources(hoshi PRIVATE
  picture.cpp
  archive.cpp
  charset.cpp
  checksum.cpp
  containers.cpp
  deflate.cpp
  files.cpp
  folder_walk.cpp
  gtp.cpp
  rereadable.cpp
  sgf.cpp
  sgf_record.cpp
  sgf_stream.cpp
  sgf_syntax.cpp
  sgf_terms.cpp
  sgf_writer.cpp
  xml.cpp
)
target_link_libraries(hoshi PRIVATE ZLIB::ZLIB)

# glibc has iconv. Where GNU libiconv is installed too, as conda does, its header may come first.
find_library(HOSHI_LIBICONV iconv)
mark_as_advanced(HOSHI_LIBICONV)
if(HOSHI_LIBICONV)
  target_link_libraries(hoshi PRIVATE "${HOSHI_LIBICONV}")
endif()
