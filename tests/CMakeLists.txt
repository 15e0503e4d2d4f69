find_package(GTest REQUIRED)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(noisewire_test_support STATIC ${support})
target_link_libraries(noisewire_test_support PUBLIC noisewire_core GTest::gmock)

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

foreach(folder bits codes compression noise random spec theory)
  noisewire_tests(common/${folder})
endforeach()
