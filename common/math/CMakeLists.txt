target_sources(noisewire_core PRIVATE
  distributions.cpp
  linear_system.cpp
  roots.cpp
)
