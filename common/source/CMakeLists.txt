target_sources(noisewire_core PRIVATE
  contexts.cpp
  count_table.cpp
  file_counts.cpp
  file_sample.cpp
  typical_set.cpp
)
