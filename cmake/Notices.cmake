# Gathers into NOTICES the licences that came with the libraries that cutidy is built with.

# Appends to `notices` each file that the cache variable named by `setting` lists.
function(append_licences setting)
  foreach(file IN LISTS ${setting})
    if(NOT EXISTS ${file})
      message(WARNING "${file} is missing. Set ${setting} before you pass on a package.")
      continue()
    endif()
    file(READ ${file} text)
    string(APPEND notices "\n\n${text}")
  endforeach()
  set(notices "${notices}" PARENT_SCOPE)
endfunction()

set(licences
  /usr/share/doc/llvm-${CUTIDY_LLVM_MAJOR}-dev/copyright /usr/share/common-licenses/Apache-2.0)
file(GLOB conda_record ${LLVM_INSTALL_PREFIX}/conda-meta/llvmdev-*.json)
if(conda_record)
  file(READ ${conda_record} record)
  string(JSON package GET "${record}" extracted_package_dir)
  file(GLOB_RECURSE licences ${package}/info/licenses/*)
endif()
set(CUTIDY_LLVM_LICENCES "${licences}" CACHE STRING "The files that hold LLVM's licences")

set(notices "The cutidy program contains parts of LLVM and Clang, and lib/cutidy/include holds Clang's
headers, unchanged. Their licences follow. cutidy contains no part of NVIDIA's CUDA toolkit.\n")
append_licences(CUTIDY_LLVM_LICENCES)
# These two parts have their terms at the top of their headers.
foreach(header xxhash.h ConvertUTF.h)
  file(READ ${LLVM_INCLUDE_DIR}/llvm/Support/${header} text)
  string(FIND "${text}" "#ifndef" end)
  string(SUBSTRING "${text}" 0 ${end} text)
  string(APPEND notices "\n\n${text}")
endforeach()

file(GLOB z3_licence /usr/share/doc/libz3-dev/copyright /usr/share/licenses/z3*/LICENSE*)
set(CUTIDY_Z3_LICENCES "${z3_licence}" CACHE STRING "The files that hold Z3's licence")
if(NOT CUTIDY_Z3_LICENCES)
  message(WARNING "Z3's licence is missing. Set CUTIDY_Z3_LICENCES before you pass on a package.")
endif()
foreach(file IN LISTS CUTIDY_Z3_LICENCES)
  file(READ ${file} text)
  string(APPEND notices "\n\nlib/cutidy/libz3.so is the Z3 solver, with its code unchanged.\n\n${text}")
endforeach()

if(CUTIDY_OLD_GLIBC)
  set(CUTIDY_COMPRESSION_LICENCES /usr/share/doc/zlib1g-dev/copyright /usr/share/doc/libzstd-dev/copyright
    CACHE STRING "The files that hold the licences of zlib and zstd")
  string(APPEND notices "\n\nThe cutidy program also contains parts of zlib and zstd.")
  append_licences(CUTIDY_COMPRESSION_LICENCES)
endif()
file(WRITE ${PROJECT_BINARY_DIR}/NOTICES "${notices}")
