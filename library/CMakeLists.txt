# Shared, with all that it is built from hidden inside, so that its users need none of our headers or libraries.
add_library(noisewire_library SHARED coding.cpp own_code.cpp running.cpp)
add_library(Noisewire::noisewire ALIAS noisewire_library)
set_target_properties(noisewire_library PROPERTIES OUTPUT_NAME noisewire EXPORT_NAME noisewire
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(noisewire_library PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(noisewire_library PUBLIC cxx_std_20)
target_link_libraries(noisewire_library PRIVATE noisewire_cli)
target_link_options(noisewire_library PRIVATE LINKER:--exclude-libs,ALL LINKER:--as-needed)

# Here so that it is checked with the rest; users build it against the installed copy.
add_executable(library-example EXCLUDE_FROM_ALL ../examples/library/example.cpp)
target_link_libraries(library-example PRIVATE Noisewire::noisewire)
