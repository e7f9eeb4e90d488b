#include "frontend/commands/database.h"

#include "frontend/commands/ninja_file.h"
#include "frontend/commands/shell.h"
#include "frontend/text/respell.h"
#include "support/errors.h"
#include "support/json.h"
#include "support/paths.h"
#include "support/source_text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/Path.h>

#include <algorithm>

namespace cutidy::frontend {
namespace {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

std::pair<std::string, CommandLine> entryFor(llvm::StringRef source, CommandLine entry) {
  std::string file = support::realPath(source, entry.directory);
  entry = findCompileStep(entry, file);
  if (!entry.unreadable.empty())
    entry.unreadable = "the command for '" + support::displayPath(file) + "' " + entry.unreadable;
  return {std::move(file), std::move(entry)};
}

llvm::Expected<std::pair<std::string, CommandLine>> readEntry(const llvm::json::Value &item,
                                                              llvm::StringRef folder) {
  CommandLine entry;
  std::string file;
  std::string command;
  llvm::json::Path::Root root;
  llvm::json::ObjectMapper mapper(item, root);
  if (!mapper)
    return support::failure("is not an object");
  if (!mapper.map("file", file))
    return support::failure("has no \"file\"");
  if (!mapper.map("directory", entry.directory))
    return support::failure("has no \"directory\"");
  const bool hasArguments = mapper.map("arguments", entry.words);
  if (!hasArguments || entry.words.empty()) {
    if (!mapper.map("command", command) && !hasArguments)
      return support::failure(R"(has neither "command" nor "arguments")");
    entry.words = splitWords(command);
  }
  entry.directory = support::realPath(entry.directory, folder);
  return entryFor(file, std::move(entry));
}

} // namespace

llvm::Expected<Database> Database::load(llvm::StringRef path) {
  const std::string file = databaseFileAt(path);
  if (!fs::exists(file))
    return support::failure("there is no " + databaseName + " at '" + path +
                            "'; CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
  Database database;
  if (path::filename(file) == flagsFileName) {
    if (llvm::Error error = database.addFlagsFile(file, "/"))
      return error;
    return database;
  }
  llvm::Expected<support::SourceText> source = support::readSource(file);
  if (!source)
    return source.takeError();
  if (path::filename(file) == ninjaFileName) {
    for (const NinjaStep &step : readNinjaFile(source->text))
      if (step.command.find(" -c ") != std::string::npos)
        database.entries_.insert(entryFor(step.input, {.directory = path::parent_path(file).str(),
                                                       .words = splitWords(step.command)}));
    return database;
  }
  const std::string broken = "broken database '" + support::displayPath(file) + "': ";
  // Blank any no-break spaces between JSON tokens. `respell` is meant for C, but JSON's strings are
  // close enough to C's that it leaves their contents alone.
  respell(source->text);
  llvm::Expected<llvm::json::Value> json = support::parseJson(
      llvm::json::isUTF8(source->text) ? source->text : llvm::json::fixUTF8(source->text));
  if (!json)
    return support::failure(broken + llvm::toString(json.takeError()));
  if (json->getAsArray() == nullptr)
    return support::failure(broken + "it is not a list of entries");

  for (const auto [index, item] : llvm::enumerate(*json->getAsArray())) {
    auto entry = readEntry(item, path::parent_path(file));
    if (!entry)
      return support::failure(broken + "entry " + llvm::Twine(index + 1) + " " +
                              llvm::toString(entry.takeError()));
    database.entries_.insert(std::move(*entry));
  }
  return database;
}

llvm::Error Database::addFlagsFile(const std::string &file, const std::string &folder) {
  llvm::Expected<support::SourceText> source = support::readSource(file);
  if (!source)
    return source.takeError();
  // Each line is one of Clang's arguments, with no quoting.
  CommandLine flags{.directory = path::parent_path(file).str(), .words = {"clang"}};
  llvm::SmallVector<llvm::StringRef> lines;
  llvm::SplitString(source->text, lines, "\r\n");
  for (const llvm::StringRef line : lines)
    if (!line.trim().empty())
      flags.words.push_back(line.trim().str());
  folderFlags_.try_emplace(folder, std::move(flags));
  return llvm::Error::success();
}

llvm::iterator_range<Database::Entries::const_iterator>
Database::entriesInside(llvm::StringRef folder) const {
  // '0' follows '/' in ASCII, so the paths that start with "folder/" are ["folder/", "folder0").
  const std::string stem = folder.rtrim('/').str();
  return {entries_.lower_bound(stem + '/'),
          entries_.lower_bound(stem + static_cast<char>('/' + 1))};
}

const CommandLine *Database::nearestEntry(const std::string &file) const {
  if (const auto own = entries_.find(file); own != entries_.end())
    return &own->second;
  if (const CommandLine *shared = flagsOfFolder(file))
    return shared;
  llvm::StringRef folder = path::parent_path(file);
  while (!folder.empty() && !hasEntryInside(folder))
    folder = path::parent_path(folder);
  if (folder.empty())
    return nullptr;
  const auto isCuda = [](llvm::StringRef name) { return path::extension(name).starts_with(".cu"); };
  const auto inside = entriesInside(folder);
  const auto [nearest, isNew] = nearest_.try_emplace({folder.str(), isCuda(file)});
  if (isNew)
    nearest->second = std::ranges::min_element(inside, {}, [&](const auto &entry) {
                        return std::pair(support::pathDistance(file, entry.first),
                                         isCuda(file) != isCuda(entry.first));
                      })->first;
  return &entries_.at(nearest->second);
}

const CommandLine *Database::flagsOfFolder(llvm::StringRef file) const {
  for (llvm::StringRef above = file; !above.empty(); above = path::parent_path(above))
    if (const auto flags = folderFlags_.find(above); flags != folderFlags_.end())
      return &flags->second;
  return nullptr;
}

std::string Database::nvccPath() const {
  for (const CommandLine &entry : llvm::make_second_range(entries_))
    for (const std::string &word : llvm::ArrayRef(entry.words).take_front(2))
      if (word.ends_with("/nvcc"))
        return support::joinPath(entry.directory, word);
  return "";
}

std::string databaseFileAt(llvm::StringRef place) {
  if (!fs::is_directory(place))
    return support::realPath(place);
  const std::string commands = support::realPath(support::joinPath(place, databaseName));
  const std::string flags = support::joinPath(support::realPath(place), flagsFileName);
  return !fs::exists(commands) && fs::exists(flags) ? flags : commands;
}

std::vector<std::string> findDatabasesAt(llvm::StringRef folder) {
  std::vector<std::string> places = {folder.str()};
  for (const std::string &child : support::foldersIn(folder)) {
    const llvm::StringRef name = path::filename(child);
    if (!name.starts_with_insensitive("build") && !name.starts_with("cmake-build") &&
        name != "_build" && name != "out")
      continue;
    places.push_back(child);
    llvm::append_range(places, support::foldersIn(child));
  }
  for (std::string &place : places)
    place = support::joinPath(place, databaseName);
  // setuptools builds an extension in a folder such as build/temp.linux-x86_64-cpython-312.
  for (const std::string &place : support::foldersIn(support::joinPath(folder, "build"), "temp."))
    places.push_back(support::joinPath(place, ninjaFileName));
  std::erase_if(places, [](const std::string &place) { return !fs::is_regular_file(place); });
  return places;
}

} // namespace cutidy::frontend
