cutidy_library(cutidy_report USES cutidy_support)
cutidy_embed(cutidy_report style ${CMAKE_CURRENT_SOURCE_DIR}/formats/html.css)
