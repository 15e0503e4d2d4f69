target_sources(noisewire_core PRIVATE
  bit_ops.cpp
  frame_table.cpp
)
