target_sources(noisewire_core PRIVATE
  cores.cpp
  input_file.cpp
  interrupt.cpp
  output_file.cpp
  text.cpp
)
