install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME parley)
install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME parleyd)
# systemd looks in lib, whatever CMAKE_INSTALL_LIBDIR is.
install(FILES parleyd.service DESTINATION lib/systemd/system)
install(FILES sysusers.conf DESTINATION lib/sysusers.d RENAME parley.conf)

install(FILES ../README.md TYPE DOC)
install(DIRECTORY ../docs TYPE DOC)
install(FILES parley.conf 99-parley-grants.conf DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples)
install(DIRECTORY ../examples/small-pool ../examples/three-groups ../examples/recorded-pool
  DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples)
install(FILES ../examples/classad/CMakeLists.txt ../examples/classad/main.cpp
  DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples/classad COMPONENT library)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "Parley <parley@example.org>" CACHE STRING "The Maintainer of the Debian packages")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_DEBIAN_PROGRAMS_PACKAGE_NAME parley)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PROGRAMS_DESCRIPTION
  "parleyd takes the place of condor_negotiator, or negotiates over files.\n\
parley checks a configuration, and tells why a job is idle.\n\
parley-compare runs a saved pool through both negotiators.")
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_DEPENDS "python3 (>= 3.9), systemd-standalone-sysusers | systemd-sysusers")
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SUGGESTS bash-completion)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_CONTROL_STRICT_PERMISSION ON)
foreach(script postinst prerm postrm)
  list(APPEND CPACK_DEBIAN_PROGRAMS_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_SOURCE_DIR}/debian/${script})
endforeach()

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libparley-classad-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "Parley's ClassAd library for C++: a header, an archive and a CMake package.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS "libfmt-dev, libpcre2-dev, libpugixml-dev, libsimdjson-dev")

include(CPack)
