option(PARLEY_UNITY_BUILD "Compile each library's files as one: quicker from scratch, slower after a small edit" ON)

add_library(parley_options INTERFACE)
target_include_directories(parley_options INTERFACE ${PROJECT_SOURCE_DIR})
# A fused multiply-add changes the last bit of a share, and with it who gets a slot.
target_compile_options(parley_options INTERFACE -Wall -Wextra -ffp-contract=off)
# GCC gives this warning for included files only, which in a unity build are the sources themselves.
target_compile_options(parley_options INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

if(PARLEY_UNITY_BUILD)
  # GCC stops inlining once a large file has grown by 40%, which would slow a cycle by a tenth.
  target_compile_options(parley_options INTERFACE
    $<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:--param=inline-unit-growth=200>)
endif()

# A cycle spends next to no time in these libraries, and -O1 compiles faster.
set(cold_libraries check cli html pages records settings)
# The tests spend most of their time in these. Under a sanitizer, the others compile in half the time with -Og.
set(hot_libraries classad cycle match)

# compile_as_one(TARGET SOURCE...): most of the time for a small file goes to its headers and their templates,
# which a unity build compiles only once.
function(compile_as_one target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PARLEY_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP ${target})
endfunction()

# parley_library(NAME LIBRARY...): the sources of the current folder, less any main.cpp, as parley_NAME.
function(parley_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(parley_${name} STATIC ${sources})
  compile_as_one(parley_${name} ${sources})
  target_link_libraries(parley_${name} PUBLIC parley_options ${ARGN})
  if(name IN_LIST cold_libraries)
    target_compile_options(parley_${name} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
  if(NOT name IN_LIST hot_libraries)
    target_compile_options(parley_${name} PRIVATE $<$<CONFIG:Sanitized>:-Og>)
  endif()
endfunction()
