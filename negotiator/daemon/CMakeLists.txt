parley_library(daemon parley_check parley_pages OpenSSL::Crypto PkgConfig::microhttpd)

add_executable(parleyd main.cpp)
target_link_libraries(parleyd PRIVATE parley_daemon)
target_compile_definitions(parleyd PRIVATE PARLEY_VERSION="${PROJECT_VERSION}")
install(TARGETS parleyd DESTINATION ${CMAKE_INSTALL_SBINDIR})
