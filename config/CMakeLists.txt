parley_library(config parley_classad)
