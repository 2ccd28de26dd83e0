parley_library(simulation parley_pool)
# GCC 12 takes a move of Boost's small_vector for a read past its end.
target_compile_options(parley_simulation PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-stringop-overread>)
