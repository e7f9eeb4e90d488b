// All of ATen and c10 that needs no CUDA.
#pragma once

#include "dispatch.h"
#include "parallel.h"
#include "tensor.h"
#include "tensor_checks.h"
#include "values.h"

// Programs rely on PyTorch to include these.
#include <algorithm>
#include <atomic>
#include <cfloat>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <numeric>
#include <set>
#include <unordered_map>
#include <unordered_set>
#include <variant>

#include <unistd.h>
