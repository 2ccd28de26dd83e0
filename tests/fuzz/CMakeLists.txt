option(PARLEY_LIBFUZZER "Link the fuzz targets with libFuzzer, instead of a driver that replays files" OFF)

add_library(fuzz_support OBJECT target.cpp)
target_link_libraries(fuzz_support PUBLIC parley_options fmt::fmt)
target_compile_definitions(fuzz_support PUBLIC PARLEY_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data")
if(PARLEY_LIBFUZZER)
  target_link_options(fuzz_support INTERFACE -fsanitize=fuzzer)
else()
  target_sources(fuzz_support PRIVATE replay.cpp)
  target_compile_options(fuzz_support PUBLIC -O0)
endif()
add_custom_target(fuzzers)

# fuzz_target(NAME LIBRARY [SOURCE]...): NAME.cpp as the program fuzz_NAME, and a test that replays its seeds.
function(fuzz_target name library)
  add_executable(fuzz_${name} ${name}.cpp ${ARGN})
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_link_libraries(fuzz_${name} PRIVATE fuzz_support ${library})
  add_dependencies(fuzzers fuzz_${name})
  add_test(NAME fuzz_seeds_${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run --replay ${PROJECT_BINARY_DIR} ${name})
endfunction()

fuzz_target(classad parley_classad)
fuzz_target(ad_files parley_classad)
fuzz_target(journal parley_accounting)

# objects_without(VARIABLE LIBRARY [FILE]...): the library's objects but those of the FILEs, which a unity build
# therefore compiles as a group of their own.
function(objects_without variable library)
  get_target_property(folder ${library} SOURCE_DIR)
  list(TRANSFORM ARGN PREPEND ${folder}/ OUTPUT_VARIABLE files)
  set_source_files_properties(${files} TARGET_DIRECTORY ${library} PROPERTIES UNITY_GROUP system)
  list(JOIN ARGN | names)
  string(REPLACE . [.] names "${names}")
  set(${variable} "$<FILTER:$<TARGET_OBJECTS:${library}>,EXCLUDE,/(unity_system_|${names})>" PARENT_SCOPE)
endfunction()

# These two are linked without the files that reach the machine or the network, and with stand-ins for them.
objects_without(config_objects parley_config host.cpp source.cpp)
objects_without(cedar_objects parley_cedar
  ccb.cpp listener.cpp server.cpp net/blocking.cpp net/resolve.cpp net/socket.cpp)
set(config_in_memory memory_host.cpp ${config_objects})
set(cedar_in_memory memory_authorities.cpp memory_socket.cpp ${cedar_objects})
fuzz_target(config parley_classad ${config_in_memory})
fuzz_target(wire parley_classad ${config_in_memory} ${cedar_in_memory})
target_link_libraries(fuzz_wire PRIVATE OpenSSL::Crypto OpenSSL::SSL PkgConfig::krb5)
target_compile_options(fuzz_wire PRIVATE $<TARGET_PROPERTY:parley_cedar,INTERFACE_COMPILE_OPTIONS>)
