#pragma once

#include "analysis/ir/name.h"
#include "contracts/memory.h"

#include <cstdint>
#include <tuple>
#include <vector>

/// One source file, lowered. Each struct's `members` lists what is serialised.
namespace cutidy::ir {

struct Span {
  Name file;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  std::uint32_t offset = 0;
  std::uint32_t length = 0; ///< 0 where the text must not be edited, as in a macro's body.

  bool operator==(const Span &) const = default;
  static auto members(auto &s) { return std::tie(s.file, s.line, s.column, s.offset, s.length); }
};

enum class TypeKind : std::uint8_t {
  Unknown,
  Void,
  Bool,
  Signed,
  Unsigned,
  Float,
  Pointer, ///< References too.
  Function,
  Array,
  Record,
  Vector,       ///< Owns `element`s: `std::vector`, `std::string` and Thrust's vectors.
  SmartPointer, ///< `std::unique_ptr` and `std::shared_ptr`.
  Iterator,     ///< A class that only wraps a pointer to host `element`s.
  DevicePointer ///< Thrust's pointers and iterators, which are safe to dereference.
};

struct Field {
  Name name;
  Name type;
  std::int64_t offset = 0;

  static auto members(auto &s) { return std::tie(s.name, s.type, s.offset); }
};

struct Type {
  Name key; ///< Without qualifiers. Tells apart records that share a spelling.
  Name spelling;
  TypeKind kind = TypeKind::Unknown;
  std::int64_t size = 0; ///< 0 where unknown.
  Name element;          ///< What it points to or holds.
  Name scalar;           ///< The one arithmetic type that it consists of, if any.
  contracts::Space storage = contracts::Space::Unknown; ///< Where a vector keeps its elements.
  Name deleter;                                         ///< The type of a `unique_ptr`'s.
  Name destructor;   ///< Of a record whose destructor does anything.
  Name callOperator; ///< Of a lambda or functor that has just one.
  std::vector<Field> fields;
  std::vector<Name> bases;

  static auto members(auto &s) {
    return std::tie(s.key, s.spelling, s.kind, s.size, s.element, s.scalar, s.storage, s.deleter,
                    s.destructor, s.callOperator, s.fields, s.bases);
  }
};

/// Holds an integer or an address. 0 is no register.
using Register = std::uint32_t;

/// Every variable is memory, and a class or array is handled by its address.
enum class Op : std::uint8_t {
  Unknown,   ///< result = any value of `type`
  Constant,  ///< result = `number`
  SizeOf,    ///< result = `number`, the size of `type`; `name` is the operand if an expression
  Move,      ///< result = a
  Local,     ///< result = address of local `number`
  Global,    ///< result = address of global `name`
  Function,  ///< result = address of function `name`
  String,    ///< result = address of the literal `text`, of `number` bytes
  Declare,   ///< local `number` starts its life
  End,       ///< local `number` goes out of scope
  Member,    ///< result = a + `number`, the field `name` of `type`
  Index,     ///< result = a + b * `number`, an element of `type`
  AddressOf, ///< result = a, written as `&text` on a value of `type`
  Convert,   ///< result = a as `type`
  Load,      ///< result = the `type` at a
  Store,     ///< the `type` at a = b; `number` is 1 if b was worked out from it
  Copy,      ///< the `type` at a = the one at b
  Clear,     ///< the `type` at a = zero
  Forget,    ///< code that could not be lowered may have changed all that a reaches
  Destroy,   ///< runs the destructor of the `type` at a; of its dynamic type if `number` is 1
  SetClass,  ///< the object at a now has the dynamic type `type`
  New,       ///< result = heap memory for b values of `type`, or one without b
  Delete,    ///< releases a; `number` is 1 for an array
  Add,       ///< result = a + b as `type`, and so on
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  And,
  Or,
  Xor,
  Equal, ///< result = a == b, with operands of `type`
  Less,
  Not,
  Call,     ///< result = `Function::calls[number]`
  Label,    ///< where jumps land; registers below `number` are live
  Jump,     ///< to instruction `number`
  Branch,   ///< to instruction `number` if a is zero
  LoopTest, ///< a Branch that is the condition of a loop
  Return,   ///< a, if any
  Stop,     ///< the path ends: a throw, or a call that does not return
};

struct Instruction {
  Op op = Op::Unknown;
  Register result = 0;
  Register a = 0;
  Register b = 0;
  std::int64_t number = 0;
  Name type;
  Name name;
  Name text; ///< The source that messages quote.
  Span span;

  static auto members(auto &s) {
    return std::tie(s.op, s.result, s.a, s.b, s.number, s.type, s.name, s.text, s.span);
  }
};

struct Argument {
  Register value = 0;
  Register place = 0; ///< The variable that `value` was copied from, if it is one.
  Name type;          ///< As passed; a reference is a pointer.
  Name ownType;       ///< Before any cast.
  Name castType;      ///< Of the cast that is written, if any.
  Name text;          ///< Without casts.
  Span span;          ///< Of `text`.
  Span whole;         ///< With its casts.
  bool byReference = false;
  bool readOnly = false; ///< The callee promises not to write through it.

  static auto members(auto &s) {
    return std::tie(s.value, s.place, s.type, s.ownType, s.castType, s.text, s.span, s.whole,
                    s.byReference, s.readOnly);
  }
};

enum class CallKind : std::uint8_t {
  Direct,
  Library, ///< Declared in a system header, so it knows none of the project's globals.
  Virtual,
  Indirect,
  Launch, ///< The first four arguments are those between the chevrons.
};

struct Call {
  CallKind kind = CallKind::Direct;
  Name callee;         ///< Its linkage name.
  Name name;           ///< Qualified, without template arguments: what contracts and models go by.
  Register target = 0; ///< The function pointer, without a callee.
  Register into = 0;   ///< Where a result of class type goes.
  Name owner;          ///< The class of a method, whose first argument is `this`.
  Name constructor;    ///< The one that a library function would run on its arguments.
  bool discarded = false; ///< Its result is a statement of its own.
  std::vector<Argument> arguments;

  static auto members(auto &s) {
    return std::tie(s.kind, s.callee, s.name, s.target, s.into, s.owner, s.constructor, s.discarded,
                    s.arguments);
  }
};

struct Local {
  Name name; ///< Empty for a temporary.
  Name type;
  Span span;
  bool isReference = false;
  bool isRestrict = false;

  static auto members(auto &s) {
    return std::tie(s.name, s.type, s.span, s.isReference, s.isRestrict);
  }
};

enum class Role : std::uint8_t { Plain, Constructor, Destructor, Method, Lambda, Initializer };
enum class Target : std::uint8_t { Host, HostAndDevice, Device, Kernel };

struct Function {
  Name key; ///< Its linkage name.
  Name name;
  Span span;
  Role role = Role::Plain;
  Target target = Target::Host;
  Name owner;
  std::vector<Name> overrides;
  bool internal = false; ///< Other files cannot name it.
  bool library = false;  ///< From a system header: followed, but never reported in.
  bool isPublic = true;
  bool broken = false; ///< It has a parse error.
  /// The first locals are the parameters, starting with any `this`.
  std::uint32_t parameters = 0;
  /// Register 1 holds the address for a result of class type.
  std::uint32_t registers = 2;
  std::vector<Local> locals;
  /// In source order, so only a loop jumps backwards.
  std::vector<Instruction> code;
  std::vector<Call> calls;

  static auto members(auto &s) {
    return std::tie(s.key, s.name, s.span, s.role, s.target, s.owner, s.overrides, s.internal,
                    s.library, s.isPublic, s.broken, s.parameters, s.registers, s.locals, s.code,
                    s.calls);
  }
};

inline constexpr Register resultAddress = 1;

struct Global {
  Name key;
  Name name;
  Name type;
  Span span;
  contracts::Space space = contracts::Space::Static;
  Name initializer; ///< The function that gives it its first value; without one that is zero.
  bool defined = false;
  bool internal = false;
  bool constant = false;
  bool shared = false; ///< In a kernel's shared memory.
  bool inFunction = false;

  static auto members(auto &s) {
    return std::tie(s.key, s.name, s.type, s.span, s.space, s.initializer, s.defined, s.internal,
                    s.constant, s.shared, s.inFunction);
  }
};

/// An `#include` in the project's code.
struct Inclusion {
  Name header; ///< As it is written.
  Span span;

  static auto members(auto &s) { return std::tie(s.header, s.span); }
};

struct Unit {
  Name file;
  std::vector<Type> types;
  std::vector<Global> globals;
  std::vector<Function> functions;
  std::vector<Inclusion> inclusions;

  static auto members(auto &s) {
    return std::tie(s.file, s.types, s.globals, s.functions, s.inclusions);
  }
};

} // namespace cutidy::ir
