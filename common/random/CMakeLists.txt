target_sources(noisewire_core PRIVATE
  generator.cpp
  key.cpp
)
