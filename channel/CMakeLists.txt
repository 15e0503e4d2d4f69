add_library(noisewire_channel STATIC
  channel_server.cpp
  channel_stage.cpp
  noisy_stream.cpp
  raw_relay.cpp
  recorder.cpp
)
target_link_libraries(noisewire_channel PUBLIC noisewire_net)

add_executable(noisewire-channel main.cpp)
target_link_libraries(noisewire-channel PRIVATE noisewire_channel)
