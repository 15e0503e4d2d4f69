add_library(noisewire_fuzz_targets STATIC targets.cpp)
target_link_libraries(noisewire_fuzz_targets PUBLIC noisewire_net noisewire_report)
target_compile_options(noisewire_fuzz_targets PRIVATE ${NOISEWIRE_COLD_CODE})

# Only Clang can link it, with the `fuzz` preset.
add_executable(noisewire-fuzz EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(noisewire-fuzz PRIVATE noisewire_fuzz_targets)
target_link_options(noisewire-fuzz PRIVATE -fsanitize=fuzzer)
