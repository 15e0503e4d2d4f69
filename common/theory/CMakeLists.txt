target_sources(noisewire_core PRIVATE
  counting_bounds.cpp
  dispersion.cpp
  estimators.cpp
  finite_length.cpp
  limit.cpp
  shannon.cpp
)
