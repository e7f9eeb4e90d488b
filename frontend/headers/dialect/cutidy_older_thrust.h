// Functors and their base classes, which CUDA 13's Thrust dropped. It is included only in a file
// that does not parse without it.
#pragma clang system_header

namespace thrust {

template <class Argument, class Result>
struct unary_function {
  typedef Argument argument_type;
  typedef Result result_type;
};

template <class First, class Second, class Result>
struct binary_function {
  typedef First first_argument_type;
  typedef Second second_argument_type;
  typedef Result result_type;
};

template <class Value = void>
struct identity {
  template <class Given>
  constexpr Given operator()(Given given) const {
    return given;
  }
};

} // namespace thrust
