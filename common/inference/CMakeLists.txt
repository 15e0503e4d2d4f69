target_sources(noisewire_core PRIVATE
  baum_welch.cpp
  burst_decoder.cpp
  chain_learner.cpp
  estimates.cpp
  fit.cpp
  mark_tree.cpp
  run_lengths.cpp
  state_tracker.cpp
  stretches.cpp
)
