target_sources(noisewire_core PRIVATE
  chain_counts.cpp
  fit.cpp
  mark_tree.cpp
)
