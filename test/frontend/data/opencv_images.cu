// Everyday uses of OpenCV. This must parse with its headers and with the stand-ins.
#include <opencv2/core/cuda.hpp>
#include <opencv2/core/cuda_stream_accessor.hpp>
#include <opencv2/dnn.hpp>
#include <opencv2/highgui.hpp>
#include <opencv2/imgproc.hpp>

#include <iostream>

static_assert(CV_8UC1 == 0 && CV_8UC3 == 16 && CV_16UC2 == 10 && CV_32FC4 == 29 && CV_64F == 6);
static_assert(CV_32FC(3) == CV_32FC3 && CV_MAT_CN(CV_8UC3) == 3 && CV_ELEM_SIZE(CV_32FC3) == 12);
static_assert(sizeof(cv::Vec3b) == 3 && sizeof(cv::Scalar) == 32 && sizeof(cv::Rect) == 16);
static_assert(offsetof(cv::cuda::PtrStepSzb, data) == 0 &&
              offsetof(cv::cuda::PtrStepSzb, step) == 8);
static_assert(offsetof(cv::cuda::PtrStepSzb, cols) == 16 && offsetof(cv::Size, height) == 4);

__global__ void invert(cv::cuda::PtrStepSz<uchar> image) {
  if (blockIdx.x < image.rows && threadIdx.x < image.cols)
    image(blockIdx.x, threadIdx.x) = 255 - image.ptr(blockIdx.x)[threadIdx.x];
}

int main() {
  cv::VideoCapture camera(0);
  cv::Mat frame = cv::imread("in.png", cv::IMREAD_COLOR), gray;
  if (frame.empty())
    camera >> frame;
  CV_Assert(frame.type() == CV_8UC3);
  cv::resize(frame(cv::Rect(0, 0, 64, 64) & cv::Rect({}, frame.size())), frame, {32, 32});
  cv::cvtColor(frame, gray, cv::COLOR_BGR2GRAY);

  cv::cuda::Stream stream;
  cv::cuda::GpuMat onDevice;
  onDevice.upload(gray, stream);
  invert<<<32, 32, 0, cv::cuda::StreamAccessor::getStream(stream)>>>(onDevice);
  cv::cuda::HostMem pinned(gray.size(), CV_8UC1);
  onDevice.download(pinned, stream);
  stream.waitForCompletion();

  const cv::Mat shift = (cv::Mat_<double>(2, 3) << 1, 0, 4, 0, 1, 4);
  cv::Mat result = cv::Mat::zeros(gray.rows, gray.cols, CV_8U);
  cv::warpAffine(pinned.createMatHeader() * 0.5 + gray, result, shift, result.size());
  result.setTo(0, result < 8);
  std::vector<cv::Mat> planes;
  cv::split(frame, planes);
  frame.at<cv::Vec3b>(0, 0) = cv::Vec3b(1, 2, result.ptr<uchar>(1)[result.step - 1]);
  cv::rectangle(frame, cv::Point(1, 1), cv::Point2f(4, 4) * 2, CV_RGB(255, 0, 0), cv::FILLED);
  std::cout << cv::dnn::blobFromImage(frame).size[1] << frame.size() << cv::mean(result)[0];
  return cv::imwrite("out.png", frame) ? 0 : 1;
}
