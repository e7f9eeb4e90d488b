#include "tool/run/symbols/symboliser.h"

#include "runtime/protocol/vendor.h"
#include "support/paths.h"

#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Object/ELFObjectFile.h>

namespace cutidy::tool {

class Symboliser::Module {
public:
  explicit Module(const std::string &path) : path_(path) {
    // Skip NVIDIA's libraries and ours: they are large, and their frames are never shown.
    if (runtime::isPlumbing(path) || runtime::isCudaLibrary(path))
      return;
    auto binary = llvm::expectedToOptional(llvm::object::ObjectFile::createObjectFile(path));
    const auto *elf =
        binary ? llvm::dyn_cast<llvm::object::ELFObjectFileBase>(binary->getBinary()) : nullptr;
    if (elf == nullptr)
      return;
    binary_ = std::move(*binary);
    debugInfo_ =
        llvm::DWARFContext::create(*elf, llvm::DWARFContext::ProcessDebugRelocations::Ignore,
                                   nullptr, "", llvm::consumeError, llvm::consumeError);
    for (const auto &table : {elf->symbols(), elf->getDynamicSymbolIterators()})
      for (const llvm::object::ELFSymbolRef symbol : table)
        addSymbol(symbol);
  }

  void addFrames(std::uint64_t address, std::vector<SourceFrame> &frames) {
    using Specifier = llvm::DILineInfoSpecifier;
    const Specifier wanted(Specifier::FileLineInfoKind::AbsoluteFilePath,
                           Specifier::FunctionNameKind::ShortName);
    const llvm::DIInliningInfo inlined =
        debugInfo_ ? debugInfo_->getInliningInfoForAddress({address}, wanted)
                   : llvm::DIInliningInfo();
    const std::size_t before = frames.size();
    for (unsigned i = 0; i < inlined.getNumberOfFrames(); ++i)
      // nvcc rewrites the source before the host compiler sees it, so columns mean nothing.
      if (const llvm::DILineInfo &info = inlined.getFrame(i); info.Line != 0)
        frames.push_back({path_,
                          info.FunctionName == llvm::DILineInfo::BadString ? "" : info.FunctionName,
                          {support::realPath(info.FileName), info.Line},
                          isOptimised(*debugInfo_, address)});
    if (frames.size() != before)
      return;
    const auto *symbol = symbolAt(address);
    frames.push_back({path_, symbol != nullptr ? llvm::demangle(symbol->second.name) : ""});
  }

  std::optional<Variable> findLocal(const runtime::Frame &frame, const runtime::Frame &caller,
                                    std::uint64_t address) {
    return debugInfo_ ? tool::findLocal(*debugInfo_, frame, caller.stackPointer, address)
                      : std::nullopt;
  }

  /// The global at `address`. The symbol table gives its size even without debug information.
  std::optional<Variable> findStatic(std::uint64_t address) {
    const auto *symbol = symbolAt(address);
    if (symbol == nullptr)
      return std::nullopt;
    Variable variable =
        findGlobal(*debugInfo_, address).value_or(Variable{llvm::demangle(symbol->second.name)});
    variable.size = symbol->second.size;
    variable.offset = address - symbol->first;
    variable.isOnDevice = registers(variable.name) || registers(symbol->second.name);
    return variable;
  }

private:
  struct Symbol {
    llvm::StringRef name;
    std::uint64_t size = 0;
  };

  void addSymbol(const llvm::object::ELFSymbolRef &symbol) {
    const auto name = llvm::expectedToOptional(symbol.getName());
    const auto start = llvm::expectedToOptional(symbol.getAddress());
    if (!name || !start || symbol.getELFType() == llvm::ELF::STT_TLS)
      return;
    if (symbol.getSize() != 0 && symbol.getSize() > symbols_[*start].size)
      symbols_[*start] = {*name, symbol.getSize()};
  }

  [[nodiscard]] const std::pair<const std::uint64_t, Symbol> *
  symbolAt(std::uint64_t address) const {
    const auto after = symbols_.upper_bound(address);
    if (after == symbols_.begin())
      return nullptr;
    const auto &entry = *std::prev(after);
    return address - entry.first < entry.second.size ? &entry : nullptr;
  }

  /// Whether `name` is a device variable. nvcc registers one by name, so the string is both in
  /// .rodata and in the device code (.nv_fatbin).
  [[nodiscard]] bool registers(llvm::StringRef name) const {
    const std::string text = '\0' + name.str() + '\0';
    const auto holdsName = [&](const llvm::object::SectionRef &section) {
      const auto title = llvm::expectedToOptional(section.getName());
      return (title == ".rodata" || title == ".nv_fatbin") &&
             llvm::expectedToOptional(section.getContents()).value_or("").contains(text);
    };
    return llvm::count_if(binary_.getBinary()->sections(), holdsName) == 2;
  }

  std::string path_;
  llvm::object::OwningBinary<llvm::object::ObjectFile> binary_;
  std::unique_ptr<llvm::DWARFContext> debugInfo_;
  std::map<std::uint64_t, Symbol> symbols_;
};

Symboliser::Symboliser() = default;
Symboliser::~Symboliser() = default;

Symboliser::Module &Symboliser::moduleAt(const std::string &path) {
  std::unique_ptr<Module> &module = modules_[path];
  if (!module)
    module = std::make_unique<Module>(path);
  return *module;
}

std::vector<SourceFrame> Symboliser::symbolise(const runtime::Stack &stack) {
  std::vector<SourceFrame> frames;
  for (const runtime::Frame &frame : stack)
    moduleAt(frame.module).addFrames(frame.address, frames);
  return frames;
}

std::optional<Variable> Symboliser::findVariable(const runtime::HostBuffer &buffer,
                                                 const runtime::Stack &stack) {
  if (!buffer.module.empty())
    return moduleAt(buffer.module).findStatic(buffer.address);
  // Search each frame's function for the address. A local lies in that function's own frame, and a
  // parameter passed on the stack lies in its caller's.
  constexpr std::size_t caller = 1;
  for (std::size_t i = 0; i + caller < stack.size() && stack[i].stackPointer <= buffer.address; ++i)
    if (i + caller + 1 == stack.size() || buffer.address < stack[i + caller + 1].stackPointer)
      if (auto found =
              moduleAt(stack[i].module).findLocal(stack[i], stack[i + caller], buffer.address))
        return found;
  return std::nullopt;
}

} // namespace cutidy::tool
