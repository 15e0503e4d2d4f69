target_sources(noisewire_core PRIVATE
  picture.cpp
  picture_file.cpp
  picture_format.cpp
  png.cpp
  pnm.cpp
)
