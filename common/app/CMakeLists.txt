add_library(noisewire_app STATIC
  arguments.cpp
  command_line.cpp
  program.cpp
  shared_options.cpp
  taken_paths.cpp
  user_commands.cpp
)
target_link_libraries(noisewire_app PUBLIC noisewire_core spdlog::spdlog PRIVATE CLI11::CLI11)
target_compile_options(noisewire_app PRIVATE ${NOISEWIRE_COLD_CODE})
