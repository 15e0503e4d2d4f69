target_sources(noisewire_core PRIVATE
  burst_decoder.cpp
  chain_learner.cpp
  estimates.cpp
  state_tracker.cpp
  stretches.cpp
)
