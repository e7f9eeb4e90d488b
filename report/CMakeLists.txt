cutidy_library(cutidy_report USES llvm_support)
