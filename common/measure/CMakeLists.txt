target_sources(noisewire_core PRIVATE
  batch_plan.cpp
  coordinator.cpp
  interval.cpp
  measurement.cpp
  point.cpp
  tally.cpp
)
