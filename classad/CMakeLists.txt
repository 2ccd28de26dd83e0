parley_library(classad Boost::headers fmt::fmt Threads::Threads)
target_link_libraries(parley_classad PRIVATE
  taocpp::pegtl simdjson::simdjson pugixml::pugixml PkgConfig::pcre2 PkgConfig::xxhash)

install(TARGETS parley_classad ARCHIVE COMPONENT library)
install(DIRECTORY include/ TYPE INCLUDE COMPONENT library)

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Parley)
configure_package_config_file(${PROJECT_SOURCE_DIR}/cmake/ParleyConfig.cmake.in ParleyConfig.cmake
  INSTALL_DESTINATION ${package_folder} PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR)
write_basic_package_version_file(ParleyConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/ParleyConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/ParleyConfigVersion.cmake
  DESTINATION ${package_folder} COMPONENT library)
