parley_tests(public_interface parley_classad)
target_include_directories(public_interface_tests PRIVATE ${PROJECT_SOURCE_DIR}/classad/include)

# Here only so that the example is linted and held to the project's warnings.
add_library(classad_example OBJECT ${PROJECT_SOURCE_DIR}/examples/classad/main.cpp)
target_include_directories(classad_example PRIVATE ${PROJECT_SOURCE_DIR}/classad/include)
target_link_libraries(classad_example PRIVATE parley_options)

set(subjects completion prefix)
if(CMAKE_BUILD_TYPE STREQUAL Release)
  list(APPEND subjects packages)
endif()
foreach(subject ${subjects})
  parley_python_tests(install.${subject} test_${subject}.py
    ENVIRONMENT PARLEY_BUILD=${PROJECT_BINARY_DIR} PARLEY_LIBDIR=${CMAKE_INSTALL_LIBDIR}
      CMAKE_GENERATOR=${CMAKE_GENERATOR} CXX=${CMAKE_CXX_COMPILER} CXXFLAGS=${CMAKE_CXX_FLAGS}
    PROPERTIES RESOURCE_LOCK install_manifest)
endforeach()
