# Links what is shipped against glibc 2.28, so that it starts on Rocky Linux 8 and all that is newer.
# Only the linking differs: the same objects serve, and the tests run the program that is shipped.

set(sysroot ${CUTIDY_OLD_GLIBC}/x86_64-conda-linux-gnu/sysroot)
set(sources ${PROJECT_SOURCE_DIR}/packaging/old_glibc)

function(link_to_old_glibc target)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:cutidy_missing_functions>)
  # The compiler is not told of the sysroot, since it would then look for its C++ library there.
  target_link_options(${target} PRIVATE -B${sysroot}/usr/lib64 -L${sysroot}/usr/lib64
    -L${CUTIDY_OLD_GLIBC}/lib LINKER:--sysroot=${sysroot} -pthread)
endfunction()

add_library(cutidy_missing_functions OBJECT ${sources}/missing_functions.cpp)
add_library(cutidy_frame_tables OBJECT ${sources}/frame_tables.cpp)
foreach(target cutidy_missing_functions cutidy_frame_tables)
  target_link_libraries(${target} PRIVATE cutidy_options)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
endforeach()

if(TARGET cutidy_host)
  foreach(target cutidy_runtime cutidy_host)
    link_to_old_glibc(${target})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:cutidy_frame_tables>)
    target_link_options(${target} PRIVATE LINKER:--wrap=_dl_find_object)
  endforeach()
endif()

# The distribution's Z3 needs the distribution's glibc and libstdc++. Our copy takes what 2.28 lacks,
# and its C++ library, from the program. Exceptions pass between them, so they share libgcc_s.
set(loosened ${CUTIDY_RESOURCE_DIR}/${z3_soname})
execute_process(COMMAND ${CUTIDY_PYTHON} -B ${sources}/loosen.py ${z3_file} ${loosened}
  COMMAND_ERROR_IS_FATAL ANY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  ${z3_file} ${sources}/elf.py ${sources}/loosen.py ${sources}/promise.py)
set(z3_file ${loosened})
set_target_properties(z3 PROPERTIES IMPORTED_LOCATION ${loosened})
link_to_old_glibc(cutidy)
target_link_options(cutidy PRIVATE LINKER:--version-script=${sources}/program.map
  LINKER:--no-allow-shlib-undefined)
set_property(TARGET cutidy APPEND PROPERTY LINK_DEPENDS ${sources}/program.map)

# LLVM names the system's Z3, zlib and zstd, all of which were linked against the system's glibc.
find_library(CUTIDY_ZLIB_ARCHIVE libz.a REQUIRED)
find_library(CUTIDY_ZSTD_ARCHIVE libzstd.a REQUIRED)
get_target_property(libraries LLVMSupport INTERFACE_LINK_LIBRARIES)
list(TRANSFORM libraries REPLACE ".*libz3.*" z3)
list(TRANSFORM libraries REPLACE "^ZLIB::ZLIB$" ${CUTIDY_ZLIB_ARCHIVE})
list(TRANSFORM libraries REPLACE "^zstd::.*" ${CUTIDY_ZSTD_ARCHIVE})
set_target_properties(LLVMSupport PROPERTIES INTERFACE_LINK_LIBRARIES "${libraries}")
