cutidy_library(cutidy_contracts)
cutidy_embed(cutidy_contracts tables ${CMAKE_CURRENT_SOURCE_DIR}/tables/*.contracts)
set_target_properties(cutidy_contracts PROPERTIES POSITION_INDEPENDENT_CODE ON)
