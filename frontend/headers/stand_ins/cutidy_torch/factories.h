// The functions that make a tensor. This is read twice, because `at` and `torch` each have their
// own.

CUTIDY_FUNCTIONS(Tensor, (const Scalar &end, TensorOptions options = {}), arange)
CUTIDY_FUNCTIONS(Tensor, (const Scalar &start, const Scalar &end, TensorOptions options = {}),
                 arange, range)
CUTIDY_FUNCTIONS(Tensor,
                 (const Scalar &start, const Scalar &end, const Scalar &step,
                  TensorOptions options = {}),
                 arange)
CUTIDY_FUNCTIONS(Tensor,
                 (IntArrayRef size, TensorOptions options = {},
                  std::optional<MemoryFormat> memory_format = {}),
                 empty)
CUTIDY_FUNCTIONS(Tensor,
                 (const Tensor &self, TensorOptions options = {},
                  std::optional<MemoryFormat> memory_format = {}),
                 empty_like, ones_like, rand_like, randn_like, zeros_like)
CUTIDY_FUNCTIONS(Tensor, (IntArrayRef size, IntArrayRef stride, TensorOptions options = {}),
                 empty_strided)
CUTIDY_FUNCTIONS(Tensor,
                 (SymIntArrayRef size, TensorOptions options = {},
                  std::optional<MemoryFormat> memory_format = {}),
                 empty_symint)
CUTIDY_FUNCTIONS(Tensor, (int64_t n, TensorOptions options = {}), eye)
CUTIDY_FUNCTIONS(Tensor, (int64_t n, int64_t m, TensorOptions options = {}), eye)
CUTIDY_FUNCTIONS(Tensor, (IntArrayRef size, const Scalar &fill_value, TensorOptions options = {}),
                 full)
CUTIDY_FUNCTIONS(Tensor,
                 (const Tensor &self, const Scalar &fill_value, TensorOptions options = {},
                  std::optional<MemoryFormat> memory_format = {}),
                 full_like)
CUTIDY_FUNCTIONS(Tensor, (int64_t window_length, TensorOptions options = {}), hann_window)
CUTIDY_FUNCTIONS(Tensor, (int64_t window_length, bool periodic, TensorOptions options = {}),
                 hann_window)
CUTIDY_FUNCTIONS(Tensor,
                 (const Scalar &start, const Scalar &end, int64_t steps,
                  TensorOptions options = {}),
                 linspace)
CUTIDY_FUNCTIONS(Tensor,
                 (const Tensor &start, const Tensor &end, int64_t steps,
                  TensorOptions options = {}),
                 linspace)
CUTIDY_FUNCTIONS(Tensor,
                 (const Tensor &start, const Scalar &end, int64_t steps,
                  TensorOptions options = {}),
                 linspace)
CUTIDY_FUNCTIONS(Tensor,
                 (const Scalar &start, const Tensor &end, int64_t steps,
                  TensorOptions options = {}),
                 linspace)
CUTIDY_FUNCTIONS(Tensor,
                 (const Scalar &start, const Scalar &end, int64_t steps, double base = 10.0,
                  TensorOptions options = {}),
                 logspace)
CUTIDY_FUNCTIONS(Tensor,
                 (const Tensor &start, const Tensor &end, int64_t steps, double base = 10.0,
                  TensorOptions options = {}),
                 logspace)
CUTIDY_FUNCTIONS(Tensor,
                 (const Tensor &start, const Scalar &end, int64_t steps, double base = 10.0,
                  TensorOptions options = {}),
                 logspace)
CUTIDY_FUNCTIONS(Tensor,
                 (const Scalar &start, const Tensor &end, int64_t steps, double base = 10.0,
                  TensorOptions options = {}),
                 logspace)
CUTIDY_FUNCTIONS(Tensor, (IntArrayRef size, TensorOptions options = {}), ones, rand, randn, zeros)
CUTIDY_FUNCTIONS(Tensor,
                 (IntArrayRef size, std::optional<Generator> generator, TensorOptions options = {}),
                 rand, randn)
CUTIDY_FUNCTIONS(Tensor,
                 (const Tensor &self, std::optional<Generator> generator,
                  TensorOptions options = {}, std::optional<MemoryFormat> memory_format = {}),
                 rand_like, randn_like)
CUTIDY_FUNCTIONS(Tensor, (int64_t high, IntArrayRef size, TensorOptions options = kLong), randint)
CUTIDY_FUNCTIONS(Tensor,
                 (int64_t high, IntArrayRef size, std::optional<Generator> generator,
                  TensorOptions options = kLong),
                 randint)
CUTIDY_FUNCTIONS(Tensor,
                 (int64_t low, int64_t high, IntArrayRef size, TensorOptions options = kLong),
                 randint)
CUTIDY_FUNCTIONS(Tensor,
                 (int64_t low, int64_t high, IntArrayRef size, std::optional<Generator> generator,
                  TensorOptions options = kLong),
                 randint)
CUTIDY_FUNCTIONS(Tensor,
                 (const Tensor &self, int64_t high, TensorOptions options = {},
                  std::optional<MemoryFormat> memory_format = {}),
                 randint_like)
CUTIDY_FUNCTIONS(Tensor,
                 (const Tensor &self, int64_t high, std::optional<Generator> generator,
                  TensorOptions options = {}, std::optional<MemoryFormat> memory_format = {}),
                 randint_like)
CUTIDY_FUNCTIONS(Tensor,
                 (const Tensor &self, const Tensor &high, TensorOptions options = {},
                  std::optional<MemoryFormat> memory_format = {}),
                 randint_like)
CUTIDY_FUNCTIONS(Tensor,
                 (const Tensor &self, const Tensor &high, std::optional<Generator> generator,
                  TensorOptions options = {}, std::optional<MemoryFormat> memory_format = {}),
                 randint_like)
CUTIDY_FUNCTIONS(Tensor,
                 (const Tensor &self, int64_t low, int64_t high, TensorOptions options = {},
                  std::optional<MemoryFormat> memory_format = {}),
                 randint_like)
CUTIDY_FUNCTIONS(Tensor,
                 (const Tensor &self, int64_t low, int64_t high, std::optional<Generator> generator,
                  TensorOptions options = {}, std::optional<MemoryFormat> memory_format = {}),
                 randint_like)
CUTIDY_FUNCTIONS(Tensor, (int64_t n, TensorOptions options = kLong), randperm)
CUTIDY_FUNCTIONS(Tensor,
                 (int64_t n, std::optional<Generator> generator, TensorOptions options = kLong),
                 randperm)
CUTIDY_FUNCTIONS(Tensor,
                 (const Scalar &start, const Scalar &end, const Scalar &step = 1,
                  TensorOptions options = {}),
                 range)
CUTIDY_FUNCTIONS(Tensor, (const Scalar &s, TensorOptions options = {}), scalar_tensor)
CUTIDY_FUNCTIONS(Tensor, (IntArrayRef size, TensorOptions options), sparse_coo_tensor)
CUTIDY_FUNCTIONS(Tensor,
                 (const Tensor &indices, const Tensor &values, TensorOptions options = {},
                  std::optional<bool> is_coalesced = {}),
                 sparse_coo_tensor)
CUTIDY_FUNCTIONS(Tensor,
                 (const Tensor &indices, const Tensor &values, IntArrayRef size,
                  TensorOptions options = {}, std::optional<bool> is_coalesced = {}),
                 sparse_coo_tensor)
CUTIDY_FUNCTIONS(Tensor,
                 (const Tensor &crow_indices, const Tensor &col_indices, const Tensor &values,
                  IntArrayRef size, TensorOptions options),
                 sparse_csr_tensor)
CUTIDY_FUNCTIONS(Tensor,
                 (const Tensor &crow_indices, const Tensor &col_indices, const Tensor &values,
                  TensorOptions options),
                 sparse_csr_tensor)
CUTIDY_FUNCTIONS(Tensor,
                 (int64_t row, int64_t col, int64_t offset = 0, TensorOptions options = kLong),
                 tril_indices, triu_indices)
CUTIDY_FUNCTIONS(Tensor, (SymIntArrayRef size, TensorOptions options = {}), zeros_symint)
