target_sources(noisewire_core PRIVATE
  attachments.cpp
  nearest.cpp
  numbers.cpp
  params.cpp
  spec.cpp
)
