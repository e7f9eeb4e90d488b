// Prints what a source file declares, one fact a line, in a form that does not depend on how it was
// spelled: `FILE<tab>NAME<tab>FACT`. The arguments are Clang's. This is a program of its own
// because libclang brings a second copy of LLVM.

#include <clang-c/Index.h>

#include <iostream>
#include <sstream>
#include <string>
#include <vector>

namespace {

std::string take(CXString text) {
  const char *characters = clang_getCString(text);
  std::string copy = characters != nullptr ? characters : "";
  clang_disposeString(text);
  return copy;
}

std::vector<CXCursor> childrenOf(CXCursor parent) {
  std::vector<CXCursor> children;
  clang_visitChildren(
      parent,
      [](CXCursor child, CXCursor /*parent*/, CXClientData list) {
        static_cast<std::vector<CXCursor> *>(list)->push_back(child);
        return CXChildVisit_Continue;
      },
      &children);
  return children;
}

std::vector<CXCursor> fieldsOf(CXType record) {
  std::vector<CXCursor> fields;
  clang_Type_visitFields(
      record,
      [](CXCursor field, CXClientData list) {
        static_cast<std::vector<CXCursor> *>(list)->push_back(field);
        return CXVisit_Continue;
      },
      &fields);
  return fields;
}

std::string nameOf(CXCursor cursor) {
  return take(clang_getCursorSpelling(cursor));
}

CXType typeOf(CXCursor cursor) {
  return clang_getCanonicalType(clang_getCursorType(cursor));
}

std::string spell(CXType type) {
  return take(clang_getTypeSpelling(type));
}

/// Empty unless it is a constant number.
std::string valueOf(CXCursor cursor) {
  CXEvalResult result = clang_Cursor_Evaluate(cursor);
  std::ostringstream text;
  if (clang_EvalResult_getKind(result) == CXEval_Int)
    text << clang_EvalResult_getAsLongLong(result);
  else if (clang_EvalResult_getKind(result) == CXEval_Float)
    text << std::hexfloat << clang_EvalResult_getAsDouble(result);
  clang_EvalResult_dispose(result);
  return text.str();
}

void print(CXCursor at, const std::string &name, const std::string &fact) {
  CXFile file = nullptr;
  clang_getExpansionLocation(clang_getCursorLocation(at), &file, nullptr, nullptr, nullptr);
  std::cout << take(clang_getFileName(file)) << '\t' << name << '\t' << fact << '\n';
}

/// The fields of a struct that has no name count as those of the struct around it.
void describeFields(CXType record, const std::string &path, long long start) {
  for (const CXCursor field : fieldsOf(record)) {
    const CXType type = typeOf(field);
    const CXCursor inner = clang_getTypeDeclaration(type);
    const long long offset = start + (clang_Cursor_getOffsetOfField(field) / 8);
    const std::string name = path + "." + nameOf(field);
    if (clang_Cursor_isAnonymousRecordDecl(inner) != 0)
      describeFields(type, path, offset);
    else if (type.kind == CXType_Record && clang_Cursor_isAnonymous(inner) != 0)
      describeFields(type, name, offset);
    else
      print(field, name, spell(type) + " at " + std::to_string(offset));
  }
}

void describeRecord(CXCursor record, const std::string &name) {
  const CXType type = typeOf(record);
  print(record, name,
        std::to_string(clang_Type_getSizeOf(type)) + " bytes, aligned to " +
            std::to_string(clang_Type_getAlignOf(type)));
  describeFields(type, name, 0);
}

void describeFunction(CXCursor function, const std::string &name) {
  const CXType type = typeOf(function);
  std::string signature = spell(clang_getResultType(type)) + " (";
  for (int index = 0; index < clang_getNumArgTypes(type); ++index)
    signature += (index == 0 ? "" : ", ") + spell(clang_getArgType(type, index));
  signature += ")";
  print(function, name, signature);

  int position = 0;
  for (const CXCursor parameter : childrenOf(function)) {
    if (parameter.kind != CXCursor_ParmDecl)
      continue;
    ++position;
    if (const CXCursor value = clang_Cursor_getVarDeclInitializer(parameter);
        clang_Cursor_isNull(value) == 0)
      print(function, name,
            signature + " with a default for argument " + std::to_string(position) + " " +
                valueOf(value));
  }
}

void describe(CXCursor cursor, const std::string &scope) {
  const std::string name = scope + nameOf(cursor);
  if (cursor.kind != CXCursor_LinkageSpec)
    print(cursor, name, "declared");
  switch (cursor.kind) {
  case CXCursor_Namespace:
  case CXCursor_LinkageSpec: {
    // A namespace with a reserved name only carries a library's version.
    const bool isScope = cursor.kind == CXCursor_Namespace && !nameOf(cursor).starts_with("__");
    for (const CXCursor child : childrenOf(cursor))
      describe(child, isScope ? name + "::" : scope);
    break;
  }
  case CXCursor_EnumDecl:
    for (const CXCursor child : childrenOf(cursor))
      if (child.kind == CXCursor_EnumConstantDecl)
        print(child, scope + nameOf(child),
              name + " " + std::to_string(clang_getEnumConstantDeclValue(child)));
    break;
  case CXCursor_StructDecl:
  case CXCursor_UnionDecl:
    if (clang_isCursorDefinition(cursor) != 0)
      describeRecord(cursor, name);
    break;
  case CXCursor_FunctionDecl:
  case CXCursor_FunctionTemplate:
    describeFunction(cursor, name);
    break;
  case CXCursor_TypedefDecl:
    print(cursor, name, "stands for " + spell(typeOf(cursor)));
    break;
  case CXCursor_VarDecl:
    print(cursor, name, spell(typeOf(cursor)) + " " + valueOf(cursor));
    break;
  default:
    break;
  }
}

} // namespace

int main(int count, char **arguments) {
  CXTranslationUnit unit = nullptr;
  if (clang_parseTranslationUnit2FullArgv(
          clang_createIndex(0, /*displayDiagnostics=*/1), nullptr, arguments + 1, count - 1,
          nullptr, 0, CXTranslationUnit_SkipFunctionBodies, &unit) != CXError_Success)
    return 2;
  for (const CXCursor child : childrenOf(clang_getTranslationUnitCursor(unit)))
    describe(child, "");
  return 0;
}
