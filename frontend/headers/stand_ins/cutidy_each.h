// What lets one line declare a family of names.
#pragma once

// Gives `apply(a, b, item)` for each of up to 32 items.
#define CUTIDY_EACH(apply, a, b, ...) CUTIDY_EACH_1(apply, a, b, __VA_ARGS__)
#define CUTIDY_EACH_1(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_2(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_2(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_3(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_3(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_4(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_4(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_5(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_5(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_6(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_6(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_7(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_7(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_8(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_8(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_9(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_9(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_10(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_10(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_11(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_11(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_12(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_12(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_13(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_13(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_14(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_14(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_15(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_15(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_16(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_16(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_17(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_17(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_18(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_18(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_19(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_19(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_20(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_20(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_21(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_21(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_22(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_22(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_23(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_23(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_24(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_24(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_25(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_25(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_26(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_26(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_27(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_27(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_28(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_28(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_29(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_29(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_30(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_30(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_31(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_31(f, a, b, x, ...) f(a, b, x) __VA_OPT__(CUTIDY_EACH_32(f, a, b, __VA_ARGS__))
#define CUTIDY_EACH_32(f, a, b, x) f(a, b, x)

#define CUTIDY_UNWRAP(...) __VA_ARGS__
#define CUTIDY_ONE_FUNCTION(Result, parameters, name) Result name parameters;
#define CUTIDY_ONE_METHOD(Result, parameters, name) Result name parameters const;
// Each takes a result type, a list of parameters in brackets, and the names.
#define CUTIDY_FUNCTIONS(...) CUTIDY_EACH(CUTIDY_ONE_FUNCTION, __VA_ARGS__)
#define CUTIDY_CONST_METHODS(...) CUTIDY_EACH(CUTIDY_ONE_METHOD, __VA_ARGS__)
