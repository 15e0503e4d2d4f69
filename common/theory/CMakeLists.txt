target_sources(noisewire_core PRIVATE
  distributions.cpp
  roots.cpp
  shannon.cpp
)
