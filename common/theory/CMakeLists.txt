target_sources(noisewire_core PRIVATE
  counting_bounds.cpp
  dispersion.cpp
  distributions.cpp
  estimators.cpp
  finite_length.cpp
  limit.cpp
  roots.cpp
  shannon.cpp
)
