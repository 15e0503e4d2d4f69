add_library(noisewire_sender STATIC
  experiment.cpp
  external_points.cpp
  file_stream.cpp
  link_runner.cpp
  options.cpp
  pilot.cpp
  plan.cpp
  progress.cpp
  run_experiment.cpp
  saved_run.cpp
  sender_command.cpp
  sender_stage.cpp
  source_file.cpp
  sweep_values.cpp
  tcp_link.cpp
)
target_link_libraries(noisewire_sender PUBLIC noisewire_net noisewire_report)
target_compile_options(noisewire_sender PRIVATE ${NOISEWIRE_COLD_CODE})

add_executable(noisewire-sender main.cpp)
target_link_libraries(noisewire-sender PRIVATE noisewire_sender)
