# Gathers into NOTICES the licences that came with the LLVM that is linked in.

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
foreach(file IN LISTS CUTIDY_LLVM_LICENCES)
  if(NOT EXISTS ${file})
    message(WARNING "${file} is missing. Set CUTIDY_LLVM_LICENCES before you pass on a package.")
    continue()
  endif()
  file(READ ${file} text)
  string(APPEND notices "\n\n${text}")
endforeach()
# These two parts have their terms at the top of their headers.
foreach(header xxhash.h ConvertUTF.h)
  file(READ ${LLVM_INCLUDE_DIR}/llvm/Support/${header} text)
  string(FIND "${text}" "#ifndef" end)
  string(SUBSTRING "${text}" 0 ${end} text)
  string(APPEND notices "\n\n${text}")
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/NOTICES "${notices}")
