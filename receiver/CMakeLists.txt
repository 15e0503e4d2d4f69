add_library(noisewire_receiver STATIC
  batch_decoder.cpp
  file_sink.cpp
  glimpser.cpp
  iteration_errors.cpp
  picture_views.cpp
  receiver_server.cpp
  receiver_stage.cpp
  scorer.cpp
)
target_link_libraries(noisewire_receiver PUBLIC noisewire_net noisewire_report)

add_executable(noisewire-receiver main.cpp)
target_link_libraries(noisewire-receiver PRIVATE noisewire_receiver)
