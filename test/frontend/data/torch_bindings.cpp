// What an extension gives to Python, from a file that is not CUDA.
#include <c10/cuda/CUDAStream.h>
#include <pybind11/numpy.h>
#include <torch/extension.h>

enum class Mode { Fast, Exact };
struct Plan {
  explicit Plan(int size) : size(size) {}
  int size;
};

torch::Tensor run(torch::Tensor input, c10::optional<torch::Tensor> mask) {
  C10_CUDA_CHECK(cudaStreamSynchronize(c10::cuda::getCurrentCUDAStream()));
  return mask ? input.masked_fill(*mask, 0) : input;
}

py::dict describe(py::array_t<float, py::array::c_style> values, py::list names) {
  py::dict result;
  result["first"] = static_cast<float *>(values.request().ptr)[0];
  for (const py::handle name : names)
    result[name] = name.cast<std::string>().size();
  return result;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) {
  using namespace py::literals;
  m.doc() = "A sample";
  m.attr("version") = 1;
  m.def("run", &run, py::arg("input"), "mask"_a = py::none(),
        py::call_guard<py::gil_scoped_release>());
  m.def("describe", py::overload_cast<py::array_t<float, py::array::c_style>, py::list>(&describe));
  py::enum_<Mode>(m, "Mode").value("Fast", Mode::Fast).export_values();
  py::class_<Plan>(m, "Plan").def(py::init<int>()).def_readwrite("size", &Plan::size);
}
