add_library(noisewire_cli STATIC
  entropy.cpp
  experiment_file.cpp
  explain.cpp
  fit.cpp
  in_process_link.cpp
  launcher.cpp
  list.cpp
  local_link.cpp
  report.cpp
  run.cpp
  send.cpp
  theory.cpp
)
target_link_libraries(noisewire_cli PUBLIC noisewire_sender noisewire_channel noisewire_receiver PRIVATE tomlplusplus::tomlplusplus)
target_compile_options(noisewire_cli PRIVATE ${NOISEWIRE_COLD_CODE})

add_executable(noisewire main.cpp)
target_link_libraries(noisewire PRIVATE noisewire_cli)
add_dependencies(noisewire noisewire-sender noisewire-channel noisewire-receiver)
