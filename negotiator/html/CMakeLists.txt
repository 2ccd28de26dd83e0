parley_library(html parley_process)
