parley_library(match parley_classad hwy::hwy)
