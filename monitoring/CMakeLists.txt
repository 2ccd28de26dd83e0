install(FILES alerts.yml DESTINATION ${CMAKE_INSTALL_DATADIR}/parley/monitoring)
