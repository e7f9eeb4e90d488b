#include "tool/base/output_file.h"

#include "frontend/project/source_tree.h"
#include "support/errors.h"
#include "support/files.h"
#include "support/paths.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

namespace cutidy::tool {

namespace fs = llvm::sys::fs;

llvm::Error validateOutput(const std::string &path) {
  if (path.empty() || path == "-")
    return llvm::Error::success();
  const std::string real = support::realPath(path);
  if (frontend::kindOf(real) != frontend::FileKind::Other)
    return support::failure("will not write a report to '" + path + "', which names a source file");
  if (fs::is_directory(real))
    return support::failure("cannot write '" + path + "': it is a folder");
  if (!fs::is_directory(llvm::sys::path::parent_path(real)))
    return support::failure("cannot write '" + path + "': its folder does not exist");
  return llvm::Error::success();
}

llvm::Error writeOutput(const std::string &path, llvm::StringRef text) {
  if (path != "-")
    return support::writeFile(path, text);
  llvm::outs() << text;
  llvm::outs().flush();
  return llvm::Error::success();
}

} // namespace cutidy::tool
