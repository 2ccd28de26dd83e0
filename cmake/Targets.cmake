add_library(parley_options INTERFACE)
target_include_directories(parley_options INTERFACE ${PROJECT_SOURCE_DIR})
# A fused multiply-add changes the last bit of a share, and with it who gets a slot.
target_compile_options(parley_options INTERFACE -Wall -Wextra -Werror -ffp-contract=off)
# GCC gives this warning for included files only, which in a unity build are the sources themselves.
target_compile_options(parley_options INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

# parley_library(NAME LIBRARY...): the sources of the current folder, less any main.cpp, as parley_NAME.
function(parley_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(parley_${name} STATIC ${sources})
  set_target_properties(parley_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
  target_link_libraries(parley_${name} PUBLIC parley_options ${ARGN})
endfunction()

# parley_tests(NAME LIBRARY...): the GoogleTest sources of the current folder, as the program NAME_tests.
function(parley_tests name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin
    UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 12)
  # Tests spend their time in the libraries; optimising their own code only slows the build.
  target_compile_options(${name}_tests PRIVATE -O0)
  target_compile_definitions(${name}_tests PRIVATE PARLEY_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data")
  target_link_libraries(${name}_tests PRIVATE GTest::gmock_main ${ARGN})
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST)
endfunction()
