include(${PROJECT_SOURCE_DIR}/cmake/Tests.cmake)

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt negotiator/*/CMakeLists.txt)
foreach(suite ${suites})
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
