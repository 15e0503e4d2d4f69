target_sources(noisewire_core PRIVATE
  attachments.cpp
  cells.cpp
  nearest.cpp
  numbers.cpp
  params.cpp
  quoting.cpp
  spec.cpp
)
