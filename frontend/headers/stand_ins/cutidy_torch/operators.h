// ATen's operators, by signature. This is read twice: in class Tensor, for CUTIDY_METHOD, and in
// the namespace, for CUTIDY_FUNCTION. CUTIDY_BOTH is a method, and also a function that takes the
// tensor first.

CUTIDY_BOTH(Tensor, (), abs, absolute, acos, acosh, alias, all, angle, any, argwhere, asin, asinh,
            atan)
CUTIDY_BOTH(Tensor, (), atanh, bitwise_not, ceil, conj_physical, cos, cosh, deg2rad, dequantize,
            det, detach, digamma, erf)
CUTIDY_BOTH(Tensor, (), erfc, erfinv, exp, exp2, expm1, floor, frac, inverse, isfinite, isinf,
            isnan, lgamma)
CUTIDY_BOTH(Tensor, (), log, log10, log1p, log2, logical_not, max, median, min, neg, nonzero,
            rad2deg, ravel)
CUTIDY_BOTH(Tensor, (), reciprocal, relu, round, rsqrt, sgn, sigmoid, sign, signbit, sin, sinh,
            sqrt, square)
CUTIDY_BOTH(Tensor, (), squeeze, t, tan, tanh, trace, trunc)
CUTIDY_BOTH(Tensor, (const Tensor &other, const Scalar &alpha = 1), add, sub, subtract)
CUTIDY_BOTH(Tensor, (const Scalar &other, const Scalar &alpha = 1), add, sub, subtract)
CUTIDY_BOTH(Tensor,
            (const Tensor &batch1, const Tensor &batch2, const Scalar &beta = 1,
             const Scalar &alpha = 1),
            addbmm, baddbmm)
CUTIDY_BOTH(Tensor, (const Tensor &tensor1, const Tensor &tensor2, const Scalar &value = 1),
            addcdiv, addcmul)
CUTIDY_BOTH(Tensor,
            (const Tensor &mat1, const Tensor &mat2, const Scalar &beta = 1,
             const Scalar &alpha = 1),
            addmm)
CUTIDY_BOTH(Tensor,
            (const Tensor &mat, const Tensor &vec, const Scalar &beta = 1, const Scalar &alpha = 1),
            addmv)
CUTIDY_BOTH(Tensor,
            (const Tensor &vec1, const Tensor &vec2, const Scalar &beta = 1,
             const Scalar &alpha = 1),
            addr)
CUTIDY_BOTH(Tensor, (int64_t dim, bool keepdim = false), all, any)
CUTIDY_BOTH(Tensor, (OptionalIntArrayRef dim, bool keepdim = false), all, any)
CUTIDY_BOTH(bool,
            (const Tensor &other, double rtol = 1e-05, double atol = 1e-08, bool equal_nan = false),
            allclose)
CUTIDY_BOTH(Tensor, (IntArrayRef dim = {}, bool keepdim = false), amax, amin)
CUTIDY_BOTH(cutidy_results::Two, (std::optional<int64_t> dim = {}, bool keepdim = false), aminmax)
CUTIDY_BOTH(Tensor, (std::optional<int64_t> dim = {}, bool keepdim = false), argmax, argmin)
CUTIDY_BOTH(Tensor, (int64_t dim = -1, bool descending = false), argsort)
CUTIDY_BOTH(Tensor, (bool stable, int64_t dim = -1, bool descending = false), argsort)
CUTIDY_BOTH(Tensor,
            (IntArrayRef size, IntArrayRef stride, std::optional<int64_t> storage_offset = {}),
            as_strided)
CUTIDY_BOTH(Tensor, (const Tensor &other), atan2, bitwise_and, bitwise_left_shift, bitwise_or,
            bitwise_right_shift, bitwise_xor, copysign, div, divide, eq, floor_divide, fmax)
CUTIDY_BOTH(Tensor, (const Tensor &other), fmin, fmod, ge, greater, gt, hypot, inner, kron, le,
            less, logaddexp, logical_and)
CUTIDY_BOTH(Tensor, (const Tensor &other), logical_or, logical_xor, lt, matmul, max, maximum, min,
            minimum, mul, multiply, ne, remainder)
CUTIDY_BOTH(Tensor, (const Tensor &other), true_divide)
CUTIDY_BOTH(Tensor, (std::optional<Generator> generator = {}), bernoulli)
CUTIDY_BOTH(Tensor, (double p, std::optional<Generator> generator = {}), bernoulli)
CUTIDY_BOTH(Tensor, (const std::optional<Tensor> &weights = {}, int64_t minlength = 0), bincount)
CUTIDY_BOTH(Tensor, (const Scalar &other), bitwise_and, bitwise_left_shift, bitwise_or,
            bitwise_right_shift, bitwise_xor, copysign, div, divide, eq, floor_divide, fmod, ge)
CUTIDY_BOTH(Tensor, (const Scalar &other), greater, gt, le, less, lt, mul, multiply, ne, remainder,
            true_divide)
CUTIDY_BOTH(Tensor, (const Tensor &mat2), bmm, mm)
CUTIDY_BOTH(Tensor, (IntArrayRef size), broadcast_to)
CUTIDY_BOTH(Tensor, (bool upper = false), cholesky)
CUTIDY_BOTH(std::vector<Tensor>, (int64_t chunks, int64_t dim = 0), chunk)
CUTIDY_BOTH(Tensor, (const std::optional<Scalar> &min, const std::optional<Scalar> &max = {}),
            clamp, clip)
CUTIDY_BOTH(Tensor, (const std::optional<Tensor> &min = {}, const std::optional<Tensor> &max = {}),
            clamp, clip)
CUTIDY_BOTH(Tensor, (const Scalar &max), clamp_max)
CUTIDY_BOTH(Tensor, (const Tensor &max), clamp_max)
CUTIDY_BOTH(Tensor, (const Scalar &min), clamp_min)
CUTIDY_BOTH(Tensor, (const Tensor &min), clamp_min)
CUTIDY_BOTH(Tensor, (std::optional<MemoryFormat> memory_format = {}), clone)
CUTIDY_BOTH(Tensor, (IntArrayRef dim), count_nonzero, squeeze)
CUTIDY_BOTH(Tensor, (std::optional<int64_t> dim = {}), count_nonzero)
CUTIDY_BOTH(Tensor, (const Tensor &other, std::optional<int64_t> dim = {}), cross)
CUTIDY_BOTH(cutidy_results::Two, (int64_t dim), cummax, cummin)
CUTIDY_BOTH(Tensor, (int64_t dim, std::optional<ScalarType> dtype = {}), cumprod, cumsum,
            log_softmax, softmax)
CUTIDY_BOTH(Tensor, (int64_t diagonal = 0), diag, tril, triu)
CUTIDY_BOTH(Tensor, (int64_t offset = 0, int64_t dim1 = -2, int64_t dim2 = -1), diag_embed)
CUTIDY_BOTH(Tensor, (int64_t offset = 0, int64_t dim1 = 0, int64_t dim2 = 1), diagonal)
CUTIDY_BOTH(Tensor,
            (int64_t n = 1, int64_t dim = -1, const std::optional<Tensor> &prepend = {},
             const std::optional<Tensor> &append = {}),
            diff)
CUTIDY_BOTH(Tensor, (const Tensor &other, const Scalar &p = 2), dist)
CUTIDY_BOTH(Tensor, (const Tensor &other, std::optional<std::string_view> rounding_mode), div,
            divide)
CUTIDY_BOTH(Tensor, (const Scalar &other, std::optional<std::string_view> rounding_mode), div,
            divide)
CUTIDY_BOTH(Tensor, (const Tensor &tensor), dot)
CUTIDY_BOTH(bool, (const Tensor &other), equal, is_same_size)
CUTIDY_BOTH(Tensor, (int64_t start_dim = 0, int64_t end_dim = -1), flatten)
CUTIDY_BOTH(Tensor, (IntArrayRef dims), flip, permute, tile)
CUTIDY_BOTH(Tensor, (int64_t dim, const Tensor &index, bool sparse_grad = false), gather)
CUTIDY_BOTH(Tensor, (int64_t bins = 100, const Scalar &min = 0, const Scalar &max = 0), histc)
CUTIDY_BOTH(Tensor, (const List<std::optional<Tensor>> &indices), index)
CUTIDY_BOTH(Tensor,
            (int64_t dim, const Tensor &index, const Tensor &source, const Scalar &alpha = 1),
            index_add)
CUTIDY_BOTH(Tensor, (int64_t dim, const Tensor &index, const Tensor &source), index_copy)
CUTIDY_BOTH(Tensor, (int64_t dim, const Tensor &index, const Scalar &value), index_fill, scatter)
CUTIDY_BOTH(Tensor, (int64_t dim, const Tensor &index, const Tensor &value), index_fill)
CUTIDY_BOTH(Tensor,
            (const List<std::optional<Tensor>> &indices, const Tensor &values,
             bool accumulate = false),
            index_put)
CUTIDY_BOTH(Tensor, (int64_t dim, const Tensor &index), index_select)
CUTIDY_BOTH(bool, (), is_nonzero)
CUTIDY_BOTH(Tensor,
            (const Tensor &other, double rtol = 1e-05, double atol = 1e-08, bool equal_nan = false),
            isclose)
CUTIDY_BOTH(cutidy_results::Two, (int64_t k, int64_t dim = -1, bool keepdim = false), kthvalue)
CUTIDY_BOTH(Tensor, (const Tensor &end, const Scalar &weight), lerp)
CUTIDY_BOTH(Tensor, (const Tensor &end, const Tensor &weight), lerp)
CUTIDY_BOTH(Tensor, (std::optional<double> eps = {}), logit)
CUTIDY_BOTH(Tensor, (IntArrayRef dim, bool keepdim = false), logsumexp)
CUTIDY_BOTH(Tensor, (const Tensor &mask, const Scalar &value), masked_fill)
CUTIDY_BOTH(Tensor, (const Tensor &mask, const Tensor &value), masked_fill)
CUTIDY_BOTH(Tensor, (const Tensor &mask, const Tensor &source), masked_scatter)
CUTIDY_BOTH(Tensor, (const Tensor &mask), masked_select)
CUTIDY_BOTH(cutidy_results::Two, (int64_t dim, bool keepdim = false), max, median, min)
CUTIDY_BOTH(Tensor, (std::optional<ScalarType> dtype = {}), mean, prod, sum)
CUTIDY_BOTH(Tensor,
            (OptionalIntArrayRef dim, bool keepdim = false, std::optional<ScalarType> dtype = {}),
            mean, sum)
CUTIDY_BOTH(cutidy_results::Two, (int64_t dim = -1, bool keepdim = false), mode)
CUTIDY_BOTH(Tensor, (IntArrayRef source, IntArrayRef destination), movedim)
CUTIDY_BOTH(Tensor, (int64_t source, int64_t destination), movedim)
CUTIDY_BOTH(Tensor,
            (int64_t num_samples, bool replacement = false,
             std::optional<Generator> generator = {}),
            multinomial)
CUTIDY_BOTH(Tensor, (const Tensor &vec), mv)
CUTIDY_BOTH(Tensor,
            (std::optional<double> nan = {}, std::optional<double> posinf = {},
             std::optional<double> neginf = {}),
            nan_to_num)
CUTIDY_BOTH(Tensor,
            (OptionalIntArrayRef dim = {}, bool keepdim = false,
             std::optional<ScalarType> dtype = {}),
            nansum)
CUTIDY_BOTH(Tensor, (int64_t dim, int64_t start, int64_t length), narrow)
CUTIDY_BOTH(Tensor, (int64_t dim, const Tensor &start, int64_t length), narrow)
CUTIDY_BOTH(Tensor, (const std::optional<Scalar> &p, ScalarType dtype), norm)
CUTIDY_BOTH(Tensor, (const Scalar &p = 2), norm)
CUTIDY_BOTH(Tensor,
            (const std::optional<Scalar> &p, IntArrayRef dim, bool keepdim, ScalarType dtype), norm)
CUTIDY_BOTH(Tensor, (const std::optional<Scalar> &p, IntArrayRef dim, bool keepdim = false), norm)
CUTIDY_BOTH(Tensor, (const Tensor &vec2), outer)
CUTIDY_BOTH(Tensor, (const Tensor &exponent), pow)
CUTIDY_BOTH(Tensor, (const Scalar &exponent), pow)
CUTIDY_BOTH(Tensor, (int64_t dim, bool keepdim = false, std::optional<ScalarType> dtype = {}), prod)
CUTIDY_BOTH(Tensor, (const Tensor &index, const Tensor &source, bool accumulate = false), put)
CUTIDY_BOTH(Tensor,
            (const Tensor &repeats, std::optional<int64_t> dim = {},
             std::optional<int64_t> output_size = {}),
            repeat_interleave)
CUTIDY_BOTH(Tensor,
            (int64_t repeats, std::optional<int64_t> dim = {},
             std::optional<int64_t> output_size = {}),
            repeat_interleave)
CUTIDY_BOTH(Tensor, (IntArrayRef shape), reshape)
CUTIDY_BOTH(Tensor, (IntArrayRef shifts, IntArrayRef dims = {}), roll)
CUTIDY_BOTH(Tensor, (int64_t k = 1, IntArrayRef dims = {0, 1}), rot90)
CUTIDY_BOTH(Tensor, (int64_t decimals), round)
CUTIDY_BOTH(Tensor, (int64_t dim, const Tensor &index, const Tensor &src), scatter, scatter_add)
CUTIDY_BOTH(Tensor, (int64_t dim, const Tensor &index, const Tensor &src, std::string_view reduce),
            scatter)
CUTIDY_BOTH(Tensor,
            (int64_t dim, const Tensor &index, const Scalar &value, std::string_view reduce),
            scatter)
CUTIDY_BOTH(Tensor,
            (int64_t dim, const Tensor &index, const Tensor &src, std::string_view reduce,
             bool include_self = true),
            scatter_reduce)
CUTIDY_BOTH(Tensor, (int64_t dim, int64_t index), select)
CUTIDY_BOTH(Tensor,
            (int64_t dim = 0, std::optional<int64_t> start = {}, std::optional<int64_t> end = {},
             int64_t step = 1),
            slice)
CUTIDY_BOTH(cutidy_results::Two, (int64_t dim = -1, bool descending = false), sort)
CUTIDY_BOTH(cutidy_results::Two,
            (std::optional<bool> stable, int64_t dim = -1, bool descending = false), sort)
CUTIDY_BOTH(std::vector<Tensor>, (int64_t split_size, int64_t dim = 0), split)
CUTIDY_BOTH(std::vector<Tensor>, (IntArrayRef split_size, int64_t dim = 0), split)
CUTIDY_BOTH(std::vector<Tensor>, (IntArrayRef split_sizes, int64_t dim = 0), split_with_sizes)
CUTIDY_BOTH(Tensor, (int64_t dim), squeeze, unsqueeze)
CUTIDY_BOTH(Tensor, (bool unbiased), std, var)
CUTIDY_BOTH(Tensor, (OptionalIntArrayRef dim, bool unbiased, bool keepdim = false), std, var)
CUTIDY_BOTH(Tensor,
            (OptionalIntArrayRef dim = {}, const std::optional<Scalar> &correction = {},
             bool keepdim = false),
            std, var)
CUTIDY_BOTH(cutidy_results::Three, (bool some = true, bool compute_uv = true), svd)
CUTIDY_BOTH(Tensor, (int64_t axis0, int64_t axis1), swapaxes)
CUTIDY_BOTH(Tensor, (const Tensor &index), take)
CUTIDY_BOTH(Tensor, (const Tensor &indices, std::optional<int64_t> dim = {}), take_along_dim)
CUTIDY_BOTH(std::vector<Tensor>, (int64_t sections, int64_t dim = 0), tensor_split)
CUTIDY_BOTH(std::vector<Tensor>, (IntArrayRef indices, int64_t dim = 0), tensor_split)
CUTIDY_BOTH(std::vector<Tensor>, (const Tensor &tensor_indices_or_sections, int64_t dim = 0),
            tensor_split)
CUTIDY_BOTH(cutidy_results::Two,
            (int64_t k, int64_t dim = -1, bool largest = true, bool sorted = true), topk)
CUTIDY_BOTH(Tensor, (int64_t dim0, int64_t dim1), transpose)
CUTIDY_BOTH(std::vector<Tensor>, (int64_t dim = 0), unbind)
CUTIDY_BOTH(Tensor, (int64_t dim, IntArrayRef sizes), unflatten)

CUTIDY_FUNCTION(Tensor, (const Tensor &self, IntArrayRef output_size), adaptive_avg_pool2d)
CUTIDY_FUNCTION(Tensor &,
                (Tensor & out, const Tensor &self, const Tensor &other, const Scalar &alpha = 1),
                add_out, sub_out)
CUTIDY_FUNCTION(Tensor &,
                (Tensor & out, const Tensor &self, const Scalar &other, const Scalar &alpha = 1),
                add_out, sub_out)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &self, const Tensor &mat1, const Tensor &mat2, ScalarType out_dtype,
                 const Scalar &beta = 1, const Scalar &alpha = 1),
                addmm)
CUTIDY_FUNCTION(Tensor &,
                (Tensor & out, const Tensor &self, const Tensor &mat1, const Tensor &mat2,
                 const Scalar &beta = 1, const Scalar &alpha = 1),
                addmm_out)
CUTIDY_FUNCTION(Tensor &,
                (Tensor & out, const Tensor &self, const Tensor &mat1, const Tensor &mat2,
                 ScalarType out_dtype, const Scalar &beta = 1, const Scalar &alpha = 1),
                addmm_out)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &self, IntArrayRef kernel_size, IntArrayRef stride = {},
                 IntArrayRef padding = 0, bool ceil_mode = false, bool count_include_pad = true,
                 std::optional<int64_t> divisor_override = {}),
                avg_pool2d)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &self, const Tensor &batch1, const Tensor &batch2,
                 ScalarType out_dtype, const Scalar &beta = 1, const Scalar &alpha = 1),
                baddbmm)
CUTIDY_FUNCTION(Tensor &,
                (Tensor & out, const Tensor &self, const Tensor &batch1, const Tensor &batch2,
                 const Scalar &beta = 1, const Scalar &alpha = 1),
                baddbmm_out)
CUTIDY_FUNCTION(Tensor &,
                (Tensor & out, const Tensor &self, const Tensor &batch1, const Tensor &batch2,
                 ScalarType out_dtype, const Scalar &beta = 1, const Scalar &alpha = 1),
                baddbmm_out)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &input, const std::optional<Tensor> &weight,
                 const std::optional<Tensor> &bias, const std::optional<Tensor> &running_mean,
                 const std::optional<Tensor> &running_var, bool training, double momentum,
                 double eps, bool cudnn_enabled),
                batch_norm)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &self, const Tensor &p, std::optional<Generator> generator = {}),
                bernoulli)
CUTIDY_FUNCTION(Tensor, (const Scalar &self, const Tensor &other), bitwise_and, bitwise_left_shift,
                bitwise_or, bitwise_right_shift, bitwise_xor, remainder)
CUTIDY_FUNCTION(Tensor, (const Tensor &self, const Tensor &mat2, ScalarType out_dtype), bmm, mm)
CUTIDY_FUNCTION(Tensor &, (Tensor & out, const Tensor &self, const Tensor &mat2), bmm_out, mm_out)
CUTIDY_FUNCTION(Tensor &,
                (Tensor & out, const Tensor &self, const Tensor &mat2, ScalarType out_dtype),
                bmm_out, mm_out)
CUTIDY_FUNCTION(std::vector<Tensor>, (TensorList tensors), broadcast_tensors, dequantize, meshgrid)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &self, const Tensor &boundaries, bool out_int32 = false,
                 bool right = false),
                bucketize)
CUTIDY_FUNCTION(Tensor,
                (const Scalar &self, const Tensor &boundaries, bool out_int32 = false,
                 bool right = false),
                bucketize)
CUTIDY_FUNCTION(Tensor, (const ITensorListRef &tensors, int64_t dim = 0), cat)
CUTIDY_FUNCTION(Tensor &, (Tensor & out, const ITensorListRef &tensors, int64_t dim = 0), cat_out)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &x1, const Tensor &x2, double p = 2,
                 std::optional<int64_t> compute_mode = {}),
                cdist)
CUTIDY_FUNCTION(Tensor &,
                (Tensor & self, const std::optional<Scalar> &min,
                 const std::optional<Scalar> &max = {}),
                clamp_)
CUTIDY_FUNCTION(Tensor &,
                (Tensor & self, const std::optional<Tensor> &min = {},
                 const std::optional<Tensor> &max = {}),
                clamp_)
CUTIDY_FUNCTION(Tensor &,
                (Tensor & out, const Tensor &self, const std::optional<Scalar> &min,
                 const std::optional<Scalar> &max = {}),
                clamp_out)
CUTIDY_FUNCTION(Tensor &,
                (Tensor & out, const Tensor &self, const std::optional<Tensor> &min = {},
                 const std::optional<Tensor> &max = {}),
                clamp_out)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &self, IntArrayRef output_size, IntArrayRef kernel_size,
                 IntArrayRef dilation, IntArrayRef padding, IntArrayRef stride),
                col2im)
CUTIDY_FUNCTION(Tensor, (const Tensor &real, const Tensor &imag), complex)
CUTIDY_FUNCTION(Tensor, (TensorList tensors, int64_t dim = 0), concat, stack)
CUTIDY_FUNCTION(Tensor, (const Tensor &self, IntArrayRef pad, const Scalar &value = 0),
                constant_pad_nd)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &input, const Tensor &weight, const std::optional<Tensor> &bias = {},
                 IntArrayRef stride = 1, IntArrayRef padding = 0, IntArrayRef dilation = 1,
                 int64_t groups = 1),
                conv1d, conv2d, conv3d)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &input, const Tensor &weight, const std::optional<Tensor> &bias,
                 IntArrayRef stride, std::string_view padding, IntArrayRef dilation = 1,
                 int64_t groups = 1),
                conv1d, conv2d, conv3d)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &input, const Tensor &weight, const std::optional<Tensor> &bias = {},
                 IntArrayRef stride = 1, IntArrayRef padding = 0, IntArrayRef output_padding = 0,
                 int64_t groups = 1, IntArrayRef dilation = 1),
                conv_transpose2d)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &input, const Tensor &weight, const std::optional<Tensor> &bias,
                 IntArrayRef stride, IntArrayRef padding, IntArrayRef dilation, bool transposed,
                 IntArrayRef output_padding, int64_t groups),
                convolution)
CUTIDY_FUNCTION(Tensor, (const Tensor &self, const Tensor &src, bool non_blocking = false), copy)
CUTIDY_FUNCTION(Tensor &,
                (Tensor & out, const Tensor &self, int64_t dim,
                 std::optional<ScalarType> dtype = {}),
                cumsum_out)
CUTIDY_FUNCTION(Tensor &, (Tensor & out, const Tensor &self, const Tensor &other), div_out,
                matmul_out, max_out, min_out, mul_out)
CUTIDY_FUNCTION(Tensor &,
                (Tensor & out, const Tensor &self, const Tensor &other,
                 std::optional<std::string_view> rounding_mode),
                div_out)
CUTIDY_FUNCTION(Tensor &, (Tensor & out, const Tensor &self, const Scalar &other), div_out, mul_out)
CUTIDY_FUNCTION(Tensor &,
                (Tensor & out, const Tensor &self, const Scalar &other,
                 std::optional<std::string_view> rounding_mode),
                div_out)
CUTIDY_FUNCTION(Tensor, (const Tensor &input, double p, bool train), dropout)
CUTIDY_FUNCTION(Tensor,
                (std::string_view equation, TensorList tensors, OptionalIntArrayRef path = {}),
                einsum)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &self, const Scalar &alpha = 1, const Scalar &scale = 1,
                 const Scalar &input_scale = 1),
                elu)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &weight, const Tensor &indices, int64_t padding_idx = -1,
                 bool scale_grad_by_freq = false, bool sparse = false),
                embedding)
CUTIDY_FUNCTION(Tensor &, (Tensor & self), exp_, relu_, sigmoid_, zero_)
CUTIDY_FUNCTION(Tensor &, (Tensor & out, const Tensor &self), exp_out, max_out, min_out,
                sigmoid_out, tanh_out)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &self, double lambd = 1, std::optional<Generator> generator = {}),
                exponential)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &self, std::optional<int64_t> n = {}, int64_t dim = -1,
                 std::optional<std::string_view> norm = {}),
                fft_fft, fft_ifft, fft_irfft, fft_rfft)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &self, OptionalIntArrayRef s = {}, IntArrayRef dim = {-2, -1},
                 std::optional<std::string_view> norm = {}),
                fft_fft2, fft_ifft2)
CUTIDY_FUNCTION(Tensor, (const Tensor &self, const Scalar &value), fill)
CUTIDY_FUNCTION(Tensor, (const Tensor &self, const Tensor &value), fill)
CUTIDY_FUNCTION(Tensor &, (Tensor & self, const Scalar &value), fill_)
CUTIDY_FUNCTION(Tensor &, (Tensor & self, const Tensor &value), fill_)
CUTIDY_FUNCTION(Tensor &,
                (Tensor & out, const Tensor &self, int64_t dim, const Tensor &index,
                 bool sparse_grad = false),
                gather_out)
CUTIDY_FUNCTION(Tensor, (const Tensor &self, std::string_view approximate = "none"), gelu)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &grad_output, const Tensor &self,
                 std::string_view approximate = "none"),
                gelu_backward)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &input, const Tensor &grid, int64_t interpolation_mode,
                 int64_t padding_mode, bool align_corners),
                grid_sampler)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &input, int64_t num_groups, const std::optional<Tensor> &weight = {},
                 const std::optional<Tensor> &bias = {}, double eps = 1e-05,
                 bool cudnn_enabled = true),
                group_norm)
CUTIDY_FUNCTION(Tensor, (TensorList tensors), hstack, vstack)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &self, IntArrayRef kernel_size, IntArrayRef dilation,
                 IntArrayRef padding, IntArrayRef stride),
                im2col)
CUTIDY_FUNCTION(Tensor, (const Tensor &self), imag, real, set, silu, view_as_complex, view_as_real,
                zero)
CUTIDY_FUNCTION(Tensor &,
                (Tensor & self, const List<std::optional<Tensor>> &indices, const Tensor &values,
                 bool accumulate = false),
                index_put_)
CUTIDY_FUNCTION(Tensor &, (Tensor & out, const Tensor &self, int64_t dim, const Tensor &index),
                index_select_out)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &elements, const Tensor &test_elements, bool assume_unique = false,
                 bool invert = false),
                isin)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &elements, const Scalar &test_element, bool assume_unique = false,
                 bool invert = false),
                isin)
CUTIDY_FUNCTION(Tensor,
                (const Scalar &element, const Tensor &test_elements, bool assume_unique = false,
                 bool invert = false),
                isin)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &input, IntArrayRef normalized_shape,
                 const std::optional<Tensor> &weight = {}, const std::optional<Tensor> &bias = {},
                 double eps = 1e-05, bool cudnn_enable = true),
                layer_norm)
CUTIDY_FUNCTION(Tensor, (const Tensor &self, const Scalar &negative_slope = 0.01), leaky_relu)
CUTIDY_FUNCTION(Tensor, (const Tensor &self, bool upper = false), linalg_cholesky)
CUTIDY_FUNCTION(Tensor, (const Tensor &self, const Tensor &other, int64_t dim = -1), linalg_cross)
CUTIDY_FUNCTION(Tensor, (const Tensor &A), linalg_det, linalg_inv)
CUTIDY_FUNCTION(cutidy_results::Two, (const Tensor &self, std::string_view UPLO = "L"), linalg_eigh)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &self, const std::optional<Scalar> &ord = {},
                 OptionalIntArrayRef dim = {}, bool keepdim = false,
                 std::optional<ScalarType> dtype = {}),
                linalg_norm)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &self, std::string_view ord, OptionalIntArrayRef dim = {},
                 bool keepdim = false, std::optional<ScalarType> dtype = {}),
                linalg_norm)
CUTIDY_FUNCTION(cutidy_results::Two, (const Tensor &A, std::string_view mode = "reduced"),
                linalg_qr)
CUTIDY_FUNCTION(Tensor, (const Tensor &A, const Tensor &B, bool left = true), linalg_solve)
CUTIDY_FUNCTION(cutidy_results::Three,
                (const Tensor &A, bool full_matrices = true,
                 std::optional<std::string_view> driver = {}),
                linalg_svd)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &self, const Scalar &ord = 2, OptionalIntArrayRef dim = {},
                 bool keepdim = false, std::optional<ScalarType> dtype = {}),
                linalg_vector_norm)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &input, const Tensor &weight, const std::optional<Tensor> &bias = {}),
                linear)
CUTIDY_FUNCTION(cutidy_results::TwoGiven,
                (Tensor & max, Tensor &max_values, const Tensor &self, int64_t dim,
                 bool keepdim = false),
                max_out)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &self, IntArrayRef kernel_size, IntArrayRef stride = {},
                 IntArrayRef padding = 0, IntArrayRef dilation = 1, bool ceil_mode = false),
                max_pool2d)
CUTIDY_FUNCTION(Tensor &, (Tensor & out, const Tensor &self, std::optional<ScalarType> dtype = {}),
                mean_out, sum_out)
CUTIDY_FUNCTION(Tensor &,
                (Tensor & out, const Tensor &self, OptionalIntArrayRef dim, bool keepdim = false,
                 std::optional<ScalarType> dtype = {}),
                mean_out, sum_out)
CUTIDY_FUNCTION(std::vector<Tensor>, (TensorList tensors, std::string_view indexing), meshgrid)
CUTIDY_FUNCTION(cutidy_results::TwoGiven,
                (Tensor & min, Tensor &min_indices, const Tensor &self, int64_t dim,
                 bool keepdim = false),
                min_out)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &self, const Tensor &target, int64_t reduction = Reduction::Mean),
                mse_loss)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &mean, double std = 1, std::optional<Generator> generator = {}),
                normal)
CUTIDY_FUNCTION(Tensor, (double mean, const Tensor &std, std::optional<Generator> generator = {}),
                normal)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &mean, const Tensor &std, std::optional<Generator> generator = {}),
                normal)
CUTIDY_FUNCTION(Tensor,
                (double mean, double std, IntArrayRef size, std::optional<Generator> generator = {},
                 TensorOptions options = {}),
                normal)
CUTIDY_FUNCTION(Tensor, (const Tensor &self, int64_t num_classes = -1), one_hot)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &self, IntArrayRef pad, std::string_view mode = "constant",
                 std::optional<double> value = {}),
                pad)
CUTIDY_FUNCTION(Tensor, (const Tensor &abs, const Tensor &angle), polar)
CUTIDY_FUNCTION(Tensor, (const Scalar &self, const Tensor &exponent), pow)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &self, int64_t from, std::optional<int64_t> to,
                 std::optional<Generator> generator = {}),
                random)
CUTIDY_FUNCTION(Tensor, (const Tensor &self, int64_t to, std::optional<Generator> generator = {}),
                random)
CUTIDY_FUNCTION(Tensor, (const Tensor &self, std::optional<Generator> generator = {}), random)
CUTIDY_FUNCTION(Tensor, (const Tensor &repeats, std::optional<int64_t> output_size = {}),
                repeat_interleave)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &self, IntArrayRef size,
                 std::optional<MemoryFormat> memory_format = {}),
                resize)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &self, const Tensor &the_template,
                 std::optional<MemoryFormat> memory_format = {}),
                resize_as)
CUTIDY_FUNCTION(ScalarType, (const Tensor &tensor, const Tensor &other), result_type)
CUTIDY_FUNCTION(ScalarType, (const Tensor &tensor, const Scalar &other), result_type)
CUTIDY_FUNCTION(ScalarType, (const Scalar &scalar, const Tensor &tensor), result_type)
CUTIDY_FUNCTION(ScalarType, (const Scalar &scalar1, const Scalar &scalar2), result_type)
CUTIDY_FUNCTION(Tensor, (const Tensor &self, const Tensor &other, const Scalar &alpha = 1), rsub)
CUTIDY_FUNCTION(Tensor, (const Tensor &self, const Scalar &other, const Scalar &alpha = 1), rsub)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &query, const Tensor &key, const Tensor &value,
                 const std::optional<Tensor> &attn_mask = {}, double dropout_p = 0.0,
                 bool is_causal = false, std::optional<double> scale = {}, bool enable_gqa = false),
                scaled_dot_product_attention)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &sorted_sequence, const Tensor &self, bool out_int32 = false,
                 bool right = false, std::optional<std::string_view> side = {},
                 const std::optional<Tensor> &sorter = {}),
                searchsorted)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &sorted_sequence, const Scalar &self, bool out_int32 = false,
                 bool right = false, std::optional<std::string_view> side = {},
                 const std::optional<Tensor> &sorter = {}),
                searchsorted)
CUTIDY_FUNCTION(Tensor, (const Tensor &self, const Tensor &source), set)
CUTIDY_FUNCTION(Tensor, (const Tensor &self, int64_t dim, bool half_to_float), _softmax)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &grad_output, const Tensor &output, int64_t dim,
                 ScalarType input_dtype),
                _softmax_backward_data)
CUTIDY_FUNCTION(Tensor, (const Tensor &self, const Scalar &beta = 1, const Scalar &threshold = 20),
                softplus)
CUTIDY_FUNCTION(cutidy_results::TwoGiven,
                (Tensor & values, Tensor &indices, const Tensor &self, int64_t dim = -1,
                 bool descending = false),
                sort_out)
CUTIDY_FUNCTION(cutidy_results::TwoGiven,
                (Tensor & values, Tensor &indices, const Tensor &self, std::optional<bool> stable,
                 int64_t dim = -1, bool descending = false),
                sort_out)
CUTIDY_FUNCTION(Tensor &, (Tensor & out, TensorList tensors, int64_t dim = 0), stack_out)
CUTIDY_FUNCTION(cutidy_results::Two, (const Tensor &self, bool unbiased), std_mean, var_mean)
CUTIDY_FUNCTION(cutidy_results::Two,
                (const Tensor &self, OptionalIntArrayRef dim, bool unbiased, bool keepdim = false),
                std_mean, var_mean)
CUTIDY_FUNCTION(cutidy_results::Two,
                (const Tensor &self, OptionalIntArrayRef dim = {},
                 const std::optional<Scalar> &correction = {}, bool keepdim = false),
                std_mean, var_mean)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &self, const Tensor &other, IntArrayRef dims_self,
                 IntArrayRef dims_other),
                tensordot)
CUTIDY_FUNCTION(Tensor, (const Tensor &grad_output, const Tensor &self, const Scalar &threshold),
                threshold_backward)
CUTIDY_FUNCTION(cutidy_results::TwoGiven,
                (Tensor & values, Tensor &indices, const Tensor &self, int64_t k, int64_t dim = -1,
                 bool largest = true, bool sorted = true),
                topk_out)
CUTIDY_FUNCTION(Tensor,
                (const Tensor &self, double from = 0, double to = 1,
                 std::optional<Generator> generator = {}),
                uniform)
CUTIDY_FUNCTION(cutidy_results::Two,
                (const Tensor &self, bool sorted = true, bool return_inverse = false), _unique)
CUTIDY_FUNCTION(cutidy_results::Three,
                (const Tensor &self, bool sorted = true, bool return_inverse = false,
                 bool return_counts = false),
                _unique2)
CUTIDY_FUNCTION(cutidy_results::Three,
                (const Tensor &self, bool return_inverse = false, bool return_counts = false,
                 std::optional<int64_t> dim = {}),
                unique_consecutive)
CUTIDY_FUNCTION(cutidy_results::Three,
                (const Tensor &self, int64_t dim, bool sorted = true, bool return_inverse = false,
                 bool return_counts = false),
                unique_dim)
CUTIDY_FUNCTION(Tensor, (const Tensor &condition, const Tensor &self, const Tensor &other), where)
CUTIDY_FUNCTION(Tensor, (const Tensor &condition, const Scalar &self, const Tensor &other), where)
CUTIDY_FUNCTION(Tensor, (const Tensor &condition, const Tensor &self, const Scalar &other), where)
CUTIDY_FUNCTION(Tensor, (const Tensor &condition, const Scalar &self, const Scalar &other), where)
CUTIDY_FUNCTION(std::vector<Tensor>, (const Tensor &condition), where)
CUTIDY_FUNCTION(Tensor &,
                (Tensor & out, const Tensor &condition, const Tensor &self, const Tensor &other),
                where_out)

CUTIDY_METHOD(Tensor &, (), abs_, absolute_, acos_, acosh_, asin_, asinh_, atan_, atanh_,
              bitwise_not_, ceil_, conj_physical_, cos_)
CUTIDY_METHOD(Tensor &, (), cosh_, deg2rad_, detach_, digamma_, erf_, erfc_, erfinv_, exp2_, exp_,
              expm1_, floor_, frac_)
CUTIDY_METHOD(Tensor &, (), lgamma_, log10_, log1p_, log2_, log_, logical_not_, neg_, rad2deg_,
              reciprocal_, relu_, round_, rsqrt_)
CUTIDY_METHOD(Tensor &, (), set_, sgn_, sigmoid_, sign_, sin_, sinh_, sqrt_, square_, squeeze_, t_,
              tan_, tanh_)
CUTIDY_METHOD(Tensor &, (), trunc_, zero_)
CUTIDY_METHOD(Tensor &, (const Tensor &other, const Scalar &alpha = 1), add_, sub_, subtract_)
CUTIDY_METHOD(Tensor &, (const Scalar &other, const Scalar &alpha = 1), add_, sub_, subtract_)
CUTIDY_METHOD(Tensor &,
              (const Tensor &batch1, const Tensor &batch2, const Scalar &beta = 1,
               const Scalar &alpha = 1),
              addbmm_, baddbmm_)
CUTIDY_METHOD(Tensor &, (const Tensor &tensor1, const Tensor &tensor2, const Scalar &value = 1),
              addcdiv_, addcmul_)
CUTIDY_METHOD(Tensor &,
              (const Tensor &mat1, const Tensor &mat2, const Scalar &beta = 1,
               const Scalar &alpha = 1),
              addmm_)
CUTIDY_METHOD(Tensor &,
              (const Tensor &mat, const Tensor &vec, const Scalar &beta = 1,
               const Scalar &alpha = 1),
              addmv_)
CUTIDY_METHOD(Tensor &,
              (const Tensor &vec1, const Tensor &vec2, const Scalar &beta = 1,
               const Scalar &alpha = 1),
              addr_)
CUTIDY_METHOD(const Tensor &,
              (IntArrayRef size, IntArrayRef stride, std::optional<int64_t> storage_offset = {}),
              as_strided_)
CUTIDY_METHOD(Tensor &, (const Tensor &other), atan2_, bitwise_and_, bitwise_left_shift_,
              bitwise_or_, bitwise_right_shift_, bitwise_xor_, copysign_, div_, divide_, eq_,
              floor_divide_, fmod_)
CUTIDY_METHOD(Tensor &, (const Tensor &other), ge_, greater_, gt_, hypot_, le_, less_, logical_and_,
              logical_or_, logical_xor_, lt_, mul_, multiply_)
CUTIDY_METHOD(Tensor &, (const Tensor &other), ne_, remainder_, true_divide_)
CUTIDY_METHOD(Tensor &, (const Tensor &p, std::optional<Generator> generator = {}), bernoulli_)
CUTIDY_METHOD(Tensor &, (double p = 0.5, std::optional<Generator> generator = {}), bernoulli_)
CUTIDY_METHOD(Tensor &, (const Scalar &other), bitwise_and_, bitwise_left_shift_, bitwise_or_,
              bitwise_right_shift_, bitwise_xor_, copysign_, div_, divide_, eq_, floor_divide_,
              fmod_, ge_)
CUTIDY_METHOD(Tensor &, (const Scalar &other), greater_, gt_, le_, less_, lt_, mul_, multiply_, ne_,
              remainder_, true_divide_)
CUTIDY_METHOD(Tensor &, (const std::optional<Scalar> &min, const std::optional<Scalar> &max = {}),
              clamp_, clip_)
CUTIDY_METHOD(Tensor &,
              (const std::optional<Tensor> &min = {}, const std::optional<Tensor> &max = {}),
              clamp_, clip_)
CUTIDY_METHOD(Tensor &, (const Scalar &max), clamp_max_)
CUTIDY_METHOD(Tensor &, (const Tensor &max), clamp_max_)
CUTIDY_METHOD(Tensor &, (const Scalar &min), clamp_min_)
CUTIDY_METHOD(Tensor &, (const Tensor &min), clamp_min_)
CUTIDY_METHOD(Tensor &, (const Tensor &src, bool non_blocking = false), copy_)
CUTIDY_METHOD(Tensor &, (int64_t dim, std::optional<ScalarType> dtype = {}), cumprod_, cumsum_)
CUTIDY_METHOD(Tensor &, (const Tensor &other, std::optional<std::string_view> rounding_mode), div_,
              divide_)
CUTIDY_METHOD(Tensor &, (const Scalar &other, std::optional<std::string_view> rounding_mode), div_,
              divide_)
CUTIDY_METHOD(Tensor, (IntArrayRef size, bool implicit = false), expand)
CUTIDY_METHOD(Tensor, (const Tensor &other), expand_as, reshape_as, type_as, view_as)
CUTIDY_METHOD(Tensor &, (double lambd = 1, std::optional<Generator> generator = {}), exponential_)
CUTIDY_METHOD(Tensor &, (const Scalar &value), fill_)
CUTIDY_METHOD(Tensor &, (const Tensor &value), fill_)
CUTIDY_METHOD(Tensor &, (const Scalar &fill_value, bool wrap = false), fill_diagonal_)
CUTIDY_METHOD(Tensor &,
              (int64_t dim, const Tensor &index, const Tensor &source, const Scalar &alpha = 1),
              index_add_)
CUTIDY_METHOD(Tensor &, (int64_t dim, const Tensor &index, const Tensor &source), index_copy_)
CUTIDY_METHOD(Tensor &, (int64_t dim, const Tensor &index, const Scalar &value), index_fill_,
              scatter_)
CUTIDY_METHOD(Tensor &, (int64_t dim, const Tensor &index, const Tensor &value), index_fill_)
CUTIDY_METHOD(Tensor &,
              (const List<std::optional<Tensor>> &indices, const Tensor &values,
               bool accumulate = false),
              index_put_)
CUTIDY_METHOD(Tensor, (), _indices, _values, ccol_indices, coalesce, col_indices, crow_indices,
              indices, mT, numpy_T, values)
CUTIDY_METHOD(bool, (), is_coalesced)
CUTIDY_METHOD(bool, (std::optional<Device> device = {}), is_pinned)
CUTIDY_METHOD(bool, (const Tensor &tensor), is_set_to)
CUTIDY_METHOD(Scalar, (), item)
CUTIDY_METHOD(Tensor &, (const Tensor &end, const Scalar &weight), lerp_)
CUTIDY_METHOD(Tensor &, (const Tensor &end, const Tensor &weight), lerp_)
CUTIDY_METHOD(Tensor &, (std::optional<double> eps = {}), logit_)
CUTIDY_METHOD(Tensor &, (const Tensor &mask, const Scalar &value), masked_fill_)
CUTIDY_METHOD(Tensor &, (const Tensor &mask, const Tensor &value), masked_fill_)
CUTIDY_METHOD(Tensor &, (const Tensor &mask, const Tensor &source), masked_scatter_)
CUTIDY_METHOD(Tensor &,
              (std::optional<double> nan = {}, std::optional<double> posinf = {},
               std::optional<double> neginf = {}),
              nan_to_num_)
CUTIDY_METHOD(Tensor, (IntArrayRef size, TensorOptions options = {}), new_empty, new_ones,
              new_zeros)
CUTIDY_METHOD(Tensor, (IntArrayRef size, IntArrayRef stride, TensorOptions options = {}),
              new_empty_strided)
CUTIDY_METHOD(Tensor, (IntArrayRef size, const Scalar &fill_value, TensorOptions options = {}),
              new_full)
CUTIDY_METHOD(int64_t, (), _nnz, dense_dim, sparse_dim)
CUTIDY_METHOD(Tensor &, (double mean = 0, double std = 1, std::optional<Generator> generator = {}),
              normal_)
CUTIDY_METHOD(Tensor, (std::optional<Device> device = {}), pin_memory)
CUTIDY_METHOD(Tensor &, (const Scalar &exponent), pow_)
CUTIDY_METHOD(Tensor &, (const Tensor &exponent), pow_)
CUTIDY_METHOD(Tensor &, (const Tensor &index, const Tensor &source, bool accumulate = false), put_)
CUTIDY_METHOD(Tensor &,
              (int64_t from, std::optional<int64_t> to, std::optional<Generator> generator = {}),
              random_)
CUTIDY_METHOD(Tensor &, (int64_t to, std::optional<Generator> generator = {}), random_)
CUTIDY_METHOD(Tensor &, (std::optional<Generator> generator = {}), random_)
CUTIDY_METHOD(void, (Stream s), record_stream)
CUTIDY_METHOD(Tensor, (IntArrayRef repeats), repeat)
CUTIDY_METHOD(const Tensor &, (IntArrayRef size, std::optional<MemoryFormat> memory_format = {}),
              resize_)
CUTIDY_METHOD(const Tensor &,
              (const Tensor &the_template, std::optional<MemoryFormat> memory_format = {}),
              resize_as_)
CUTIDY_METHOD(Tensor &, (int64_t decimals), round_)
CUTIDY_METHOD(Tensor &, (int64_t dim, const Tensor &index, const Tensor &src), scatter_,
              scatter_add_)
CUTIDY_METHOD(Tensor &,
              (int64_t dim, const Tensor &index, const Tensor &src, std::string_view reduce),
              scatter_)
CUTIDY_METHOD(Tensor &,
              (int64_t dim, const Tensor &index, const Scalar &value, std::string_view reduce),
              scatter_)
CUTIDY_METHOD(Tensor &,
              (int64_t dim, const Tensor &index, const Tensor &src, std::string_view reduce,
               bool include_self = true),
              scatter_reduce_)
CUTIDY_METHOD(Tensor &,
              (const Tensor &source, int64_t storage_offset, IntArrayRef size,
               IntArrayRef stride = {}),
              set_)
CUTIDY_METHOD(Tensor &, (const Tensor &source), set_)
CUTIDY_METHOD(Tensor &, (int64_t dim), squeeze_, unsqueeze_)
CUTIDY_METHOD(Tensor &, (IntArrayRef dim), squeeze_)
CUTIDY_METHOD(Tensor, (IntArrayRef size), sum_to_size, view)
CUTIDY_METHOD(Tensor &, (int64_t axis0, int64_t axis1), swapaxes_)
CUTIDY_METHOD(Tensor,
              (TensorOptions options = {}, bool non_blocking = false, bool copy = false,
               std::optional<MemoryFormat> memory_format = {}),
              to)
CUTIDY_METHOD(Tensor,
              (Device device, ScalarType dtype, bool non_blocking = false, bool copy = false,
               std::optional<MemoryFormat> memory_format = {}),
              to)
CUTIDY_METHOD(Tensor,
              (ScalarType dtype, bool non_blocking = false, bool copy = false,
               std::optional<MemoryFormat> memory_format = {}),
              to)
CUTIDY_METHOD(Tensor,
              (const Tensor &other, bool non_blocking = false, bool copy = false,
               std::optional<MemoryFormat> memory_format = {}),
              to)
CUTIDY_METHOD(Tensor, (std::optional<ScalarType> dtype = {}, std::optional<bool> masked_grad = {}),
              to_dense)
CUTIDY_METHOD(Tensor, (int64_t sparse_dim), to_sparse)
CUTIDY_METHOD(Tensor,
              (std::optional<Layout> layout = {}, OptionalIntArrayRef blocksize = {},
               std::optional<int64_t> dense_dim = {}),
              to_sparse)
CUTIDY_METHOD(Tensor, (std::optional<int64_t> dense_dim = {}), to_sparse_csr)
CUTIDY_METHOD(Tensor &, (int64_t dim0, int64_t dim1), transpose_)
CUTIDY_METHOD(Tensor &, (int64_t diagonal = 0), tril_, triu_)
CUTIDY_METHOD(Tensor, (int64_t dimension, int64_t size, int64_t step), unfold)
CUTIDY_METHOD(Tensor &, (double from = 0, double to = 1, std::optional<Generator> generator = {}),
              uniform_)
CUTIDY_METHOD(Tensor, (ScalarType dtype), view)
CUTIDY_METHOD(Tensor, (const Tensor &condition, const Tensor &other), where)
CUTIDY_METHOD(Tensor, (const Tensor &condition, const Scalar &other), where)
