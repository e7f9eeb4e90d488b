# Fails if a file under ROOT includes from a folder that its own may not use.

set(support_uses llvm)
set(contracts_uses "")
set(report_uses support llvm)
set(analysis_uses contracts support llvm)
set(checks_uses analysis/ir analysis/link analysis/values analysis/formulas analysis/memory
  analysis/machine contracts llvm)
set(driver_uses analysis checks contracts report support llvm)
set(frontend_uses analysis/ir contracts support llvm clang)
set(runtime_uses contracts)
set(tool_uses analysis checks contracts driver frontend report runtime support llvm)

# Inside these folders, each part may use only those before it.
set(analysis_parts ir link values formulas memory machine models interpreter kernels)
set(tool_parts base settings cache parsing lint reporting run lsp verbs)

set(folders support contracts report analysis checks driver frontend runtime tool)
list(JOIN folders "|" any_folder)

# Sets `own` to the folder, or to the parts of it that the file may use.
function(own_layers folder file)
  file(RELATIVE_PATH inside ${ROOT}/${folder} ${file})
  set(own ${folder})
  if(DEFINED ${folder}_parts AND inside MATCHES "^([^/]+)/")
    list(FIND ${folder}_parts ${CMAKE_MATCH_1} position)
    if(position EQUAL -1)
      message(SEND_ERROR "${file}: ${folder}/${CMAKE_MATCH_1} has no place in cmake/Layers.cmake")
    else()
      math(EXPR count "${position} + 1")
      list(SUBLIST ${folder}_parts 0 ${count} own)
      list(TRANSFORM own PREPEND ${folder}/)
    endif()
  endif()
  set(own ${own} PARENT_SCOPE)
endfunction()

foreach(folder IN LISTS folders)
  file(GLOB_RECURSE files ${ROOT}/${folder}/*.h ${ROOT}/${folder}/*.cpp)
  # These are for the code that is linted.
  list(FILTER files EXCLUDE REGEX "/frontend/headers/")
  foreach(file IN LISTS files)
    own_layers(${folder} ${file})
    set(allowed ${own} ${${folder}_uses})
    list(JOIN allowed "|" allowed)
    file(STRINGS ${file} includes REGEX "^#include [<\"](${any_folder}|test|llvm|clang|\\.\\.)/")
    list(FILTER includes EXCLUDE REGEX "^#include [<\"](${allowed})/")
    foreach(include IN LISTS includes)
      message(SEND_ERROR "${file}: this part of ${folder}/ may not use ${include}")
    endforeach()
  endforeach()
endforeach()
