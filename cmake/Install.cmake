# What `cmake --install` lays out, and the packages of it. The program finds lib/cutidy from its own
# path, so the folders' names are fixed and the whole may be moved.

# Z3 comes only as a shared library, so a copy goes along.
set_target_properties(cutidy PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/cutidy")
file(REAL_PATH ${CUTIDY_Z3_LIBRARY} z3_file)
execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${z3_file} OUTPUT_VARIABLE z3_headers
  COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE ".*SONAME +([^\n]+).*" "\\1" z3_soname "${z3_headers}")

# It then needs no particular release of the C++ library, nor the folder that LLVM came from.
target_link_options(cutidy PRIVATE -static-libstdc++)

find_program(CUTIDY_PYTHON python3)
find_path(CUTIDY_OLD_GLIBC x86_64-conda-linux-gnu/sysroot/lib64/libc-2.28.so
  PATHS ${CUTIDY_DEPS_DIR}/glibc NO_DEFAULT_PATH
  DOC "The environment with glibc 2.28 that scripts/setup installs, or OFF for the system's glibc")
if(CUTIDY_OLD_GLIBC)
  include(OldGlibc)
else()
  # Z3 brings the system's C++ library into the process, and must not be given parts of the
  # program's own in its place.
  target_link_options(cutidy PRIVATE -static-libgcc LINKER:--exclude-libs,libstdc++.a)
endif()

install(FILES ${z3_file} DESTINATION lib/cutidy RENAME ${z3_soname})
install(TARGETS cutidy DESTINATION bin)
install(DIRECTORY ${CUTIDY_RESOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/frontend/headers/
  DESTINATION lib/cutidy)
if(TARGET cutidy_host)
  install(TARGETS cutidy_runtime cutidy_host DESTINATION lib/cutidy)
endif()
install(DIRECTORY include/cutidy DESTINATION include)
install(DIRECTORY docs DESTINATION share/doc/cutidy)
install(FILES integrations/gitlab/cutidy.yml DESTINATION share/doc/cutidy/integrations/gitlab)
include(Notices)
install(FILES README.md ${PROJECT_BINARY_DIR}/NOTICES DESTINATION share/doc/cutidy)

set(help ${PROJECT_BINARY_DIR}/help)
file(GLOB generators CONFIGURE_DEPENDS packaging/help/*)
add_custom_command(OUTPUT ${help}/cutidy.1 ${help}/cutidy.bash ${help}/_cutidy ${help}/cutidy.fish
  COMMAND ${PROJECT_SOURCE_DIR}/packaging/help/generate $<TARGET_FILE:cutidy> ${help}
  DEPENDS cutidy ${generators}
  COMMENT "Writing the man page and the completions"
  VERBATIM)
add_custom_target(cutidy_help ALL DEPENDS ${help}/cutidy.1)
install(FILES ${help}/cutidy.1 DESTINATION share/man/man1)
install(FILES ${help}/cutidy.bash DESTINATION share/bash-completion/completions RENAME cutidy)
install(FILES ${help}/_cutidy DESTINATION share/zsh/site-functions)
install(FILES ${help}/cutidy.fish DESTINATION share/fish/vendor_completions.d)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/package/cutidyConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES integrations/cmake/cutidyConfig.cmake
  ${PROJECT_BINARY_DIR}/package/cutidyConfigVersion.cmake DESTINATION lib/cmake/cutidy)

if(TARGET cutidy_tests)
  add_dependencies(cutidy_tests cutidy_help)
  set_property(SOURCE test/packaging/old_glibc_test.cpp TARGET_DIRECTORY cutidy_tests
    PROPERTY COMPILE_DEFINITIONS CUTIDY_OLD_GLIBC="$<$<BOOL:${CUTIDY_OLD_GLIBC}>:${CUTIDY_OLD_GLIBC}>")
endif()

set(CPACK_GENERATOR TGZ)
find_program(CUTIDY_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(CUTIDY_DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
if(CUTIDY_PYTHON)
  list(APPEND CPACK_GENERATOR External)
endif()
set(CPACK_PACKAGE_CONTACT "The cutidy maintainers" CACHE STRING "The .deb's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "linter and sanitizer for CUDA host code")
set(CPACK_PACKAGE_DESCRIPTION "It finds mistakes such as reading device memory on the host, or sizing a
copy by the wrong type, with no GPU or CUDA toolkit. Its runtime confirms
them in a live program.")
set(CPACK_PACKAGE_FILE_NAME cutidy-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CHECKSUM SHA256)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/packaging/DebianLayout.cmake)
set(CPACK_EXTERNAL_ENABLE_STAGING ON)
set(CPACK_EXTERNAL_PACKAGE_SCRIPT ${PROJECT_SOURCE_DIR}/packaging/wheel/Wheel.cmake)
set(CPACK_CUTIDY_PYTHON ${CUTIDY_PYTHON})
if(CUTIDY_OLD_GLIBC)
  list(APPEND CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/packaging/old_glibc/Check.cmake)
  set(CPACK_CUTIDY_PLATFORM manylinux_2_28_x86_64)
else()
  set(CPACK_CUTIDY_PLATFORM linux_${CMAKE_SYSTEM_PROCESSOR})
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Every file that is linted includes the standard headers.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libstdc++-12-dev | libstdc++-dev | g++")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS git)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
