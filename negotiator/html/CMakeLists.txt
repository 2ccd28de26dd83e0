parley_library(html parley_process Boost::headers)
