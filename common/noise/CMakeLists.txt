target_sources(noisewire_core PRIVATE
  awgn.cpp
  bsc.cpp
  capacity.cpp
  catalogue.cpp
  damage.cpp
  erasure.cpp
  flip_channel.cpp
  gilbert.cpp
  kernels.cpp
  marks.cpp
  observations.cpp
  state_chain.cpp
)
