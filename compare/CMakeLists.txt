# The command finds `parley` beside itself. In the build tree it runs the sources.
set(modules ${CMAKE_CURRENT_SOURCE_DIR})
configure_file(parley-compare.in ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/parley-compare @ONLY)

# Installed, it finds its modules by a relative path, so that the prefix can move.
set(destination ${CMAKE_INSTALL_DATADIR}/parley/compare)
file(RELATIVE_PATH modules ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/parley/compare)
configure_file(parley-compare.in parley-compare @ONLY)
install(PROGRAMS ${CMAKE_CURRENT_BINARY_DIR}/parley-compare TYPE BIN)
file(GLOB sources CONFIGURE_DEPENDS *.py)
install(FILES ${sources} DESTINATION ${destination})
