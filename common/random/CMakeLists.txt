target_sources(noisewire_core PRIVATE
  alias_table.cpp
  bell_bytes.cpp
  bell_sketch.cpp
  biased_bits.cpp
  generator.cpp
  key.cpp
  scatter.cpp
)
