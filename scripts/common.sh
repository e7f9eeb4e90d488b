# Shared by the scripts in this folder. Sets `root` and `deps`.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
deps=$root/.deps
llvm_major=22

say() { echo "${0##*/}: $*" >&2; }
die() {
  say "$*"
  exit 2
}
have() { command -v "$1" >/dev/null; }

# Prints the path of one of LLVM's programs, in the version that the project uses.
llvm_program() {
  local path
  for path in "$deps/llvm/bin/$1" "/usr/lib/llvm-$llvm_major/bin/$1"; do
    [[ -x $path ]] && echo "$path" && return
  done
  return 1
}

# configure [CMAKE OPTION...]: a build folder that exists keeps its generator and compiler.
configure() {
  local options=("$@") cc cxx
  if [[ ! -f $root/build/CMakeCache.txt ]]; then
    have ninja && options+=(-G Ninja)
    if cc=$(llvm_program clang) && cxx=$(llvm_program clang++); then
      options+=("-DCMAKE_C_COMPILER=$cc" "-DCMAKE_CXX_COMPILER=$cxx")
    fi
  fi
  cmake -S "$root" -B "$root/build" --log-level=NOTICE "${options[@]}" >&2
}

build() { cmake --build "$root/build" --parallel "$(nproc)" "$@" >&2; }

# Tests call nvcc, nvim and actionlint by name. The folders need not exist yet.
PATH=$deps/cuda/bin:$deps/editors/bin:$PATH:$deps/actionlint/bin
