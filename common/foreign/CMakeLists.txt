target_sources(noisewire_core PRIVATE
  commanded_code.cpp
  coprocess.cpp
)
