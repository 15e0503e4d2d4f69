add_library(noisewire_cli STATIC
  advise/advice.cpp
  advise/command.cpp
  advise/judge.cpp
  advise/ladders.cpp
  advise/search.cpp
  corrupt.cpp
  decode.cpp
  encode.cpp
  entropy.cpp
  experiment_file.cpp
  explain.cpp
  fit.cpp
  in_process_link.cpp
  launcher.cpp
  list.cpp
  local_link.cpp
  report.cpp
  pipes/checked_decoder.cpp
  pipes/llr_channel.cpp
  pipes/observation_stream.cpp
  pipes/padding.cpp
  pipes/pipe_options.cpp
  pipes/streams.cpp
  pipes/text_frames.cpp
  run.cpp
  run_arguments.cpp
  send.cpp
  theory.cpp
)
target_link_libraries(noisewire_cli PUBLIC noisewire_sender noisewire_channel noisewire_receiver PRIVATE tomlplusplus::tomlplusplus)
target_compile_options(noisewire_cli PRIVATE ${NOISEWIRE_COLD_CODE})

add_executable(noisewire main.cpp)
target_link_libraries(noisewire PRIVATE noisewire_cli)
add_dependencies(noisewire noisewire-sender noisewire-channel noisewire-receiver)
# These touch every byte of a stream.
set_source_files_properties(pipes/observation_stream.cpp pipes/text_frames.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
