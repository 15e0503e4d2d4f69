target_sources(noisewire_core PRIVATE
  nearest.cpp
  numbers.cpp
  params.cpp
  spec.cpp
)
