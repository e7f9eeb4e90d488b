cutidy_library(cutidy_checks USES cutidy_analysis)
cutidy_embed(cutidy_checks pages ${PROJECT_SOURCE_DIR}/docs/checks/*.md)
target_precompile_headers(cutidy_checks REUSE_FROM cutidy_analysis)
