find_package(GTest REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(noisewire_test_support STATIC ${support})
target_link_libraries(noisewire_test_support PUBLIC noisewire_core GTest::gmock)
string(REGEX MATCH -fsanitize sanitized "${CMAKE_CXX_FLAGS}")
target_compile_definitions(noisewire_test_support PUBLIC NOISEWIRE_SANITIZED=$<BOOL:${sanitized}>)

# Each folder of tests is one program, named after it: common/bits/*.cpp make test-bits.
function(noisewire_tests folder)
  cmake_path(GET folder FILENAME name)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_executable(test-${name} ${sources})
    target_link_libraries(test-${name} PRIVATE noisewire_test_support GTest::gtest_main ${ARGN})
    target_compile_options(test-${name} PRIVATE -O1) # Halves the time to compile them.
    set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME ${name} COMMAND test-${name} --gtest_brief=1)
  endif()
endfunction()

foreach(folder bits codes compression inference math noise picture random source spec support theory)
  noisewire_tests(common/${folder})
endforeach()

noisewire_tests(layout)
target_compile_definitions(test-layout PRIVATE NOISEWIRE_SOURCE="${PROJECT_SOURCE_DIR}")

# Above the core, tests may run the whole link in their own process, or run the programs.
file(GLOB link_support CONFIGURE_DEPENDS link_support/*.cpp)
add_library(noisewire_link_support STATIC ${link_support})
target_link_libraries(noisewire_link_support PUBLIC noisewire_cli noisewire_test_support nlohmann_json::nlohmann_json)
target_compile_definitions(noisewire_link_support PRIVATE
  NOISEWIRE_BIN="$<TARGET_FILE_DIR:noisewire>" NOISEWIRE_SOURCE="${PROJECT_SOURCE_DIR}"
  NOISEWIRE_FLAGS="${CMAKE_CXX_FLAGS}")
target_compile_options(noisewire_link_support PRIVATE -O0)
add_dependencies(noisewire_link_support noisewire)

foreach(folder common/measure common/net cli receiver report sender end_to_end)
  noisewire_tests(${folder} noisewire_link_support)
endforeach()
if(TARGET noisewire-mpi)
  noisewire_tests(mpi noisewire_link_support)
  add_dependencies(test-mpi noisewire-mpi)
endif()

noisewire_tests(fuzz noisewire_fuzz_targets)
noisewire_tests(library noisewire_link_support noisewire_library)
target_compile_definitions(test-library PRIVATE NOISEWIRE_BUILD="${PROJECT_BINARY_DIR}"
  NOISEWIRE_COMPILER="${CMAKE_CXX_COMPILER}" NOISEWIRE_FLAGS="${CMAKE_CXX_FLAGS}")
