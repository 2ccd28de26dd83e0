parley_library(cedar parley_config parley_process Boost::headers Threads::Threads)
target_link_libraries(parley_cedar PRIVATE
  nlohmann_json::nlohmann_json OpenSSL::Crypto OpenSSL::SSL PkgConfig::krb5 PkgConfig::munge)
set_source_files_properties(wire/version.cpp PROPERTIES COMPILE_DEFINITIONS
  "PARLEY_VERSION=\"${PROJECT_VERSION}\";PARLEY_PROCESSOR=\"${CMAKE_SYSTEM_PROCESSOR}\"")
# GCC 12 wrongly sees a mismatch once it inlines Asio's allocator of coroutine frames.
target_compile_options(parley_cedar PUBLIC $<$<CXX_COMPILER_ID:GNU>:-Wno-mismatched-new-delete>)
