parley_library(cycle parley_accounting parley_match parley_process nlohmann_json::nlohmann_json)
# GCC 12 takes a move of Boost's small_vector for a read past its end.
target_compile_options(parley_cycle PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overread>)
