target_sources(noisewire_core PRIVATE
  bit_ops.cpp
  frame_marker.cpp
  frame_table.cpp
  slicer.cpp
  transpose.cpp
)
