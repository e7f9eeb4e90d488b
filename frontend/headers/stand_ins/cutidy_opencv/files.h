// How OpenCV reads, writes and shows images and video.
#pragma once

#include "mat.h"

namespace cv {
enum ImreadModes {
  IMREAD_UNCHANGED = -1,
  IMREAD_GRAYSCALE,
  IMREAD_COLOR,
  IMREAD_ANYDEPTH,
  IMREAD_ANYCOLOR = 4
};
enum ImwriteFlags { IMWRITE_JPEG_QUALITY = 1, IMWRITE_PNG_COMPRESSION = 16 };
Mat imread(const String &path, int flags = IMREAD_COLOR);
bool imwrite(const String &path, InputArray image, const std::vector<int> &settings = {});
Mat imdecode(InputArray bytes, int flags);
bool imencode(const String &extension, InputArray image, std::vector<uchar> &bytes,
              const std::vector<int> &settings = {});

enum WindowFlags { WINDOW_NORMAL, WINDOW_AUTOSIZE, WINDOW_KEEPRATIO = 0, WINDOW_OPENGL = 4096 };
void namedWindow(const String &window, int flags = WINDOW_AUTOSIZE);
void imshow(const String &window, InputArray image);
CUTIDY_FUNCTIONS(void, (const String &window, int x, int y), moveWindow, resizeWindow)
void destroyWindow(const String &window);
void destroyAllWindows();
int waitKey(int milliseconds = 0);
int createTrackbar(const String &name, const String &window, int *value, int most,
                   void (*changed)(int, void *) = 0, void *context = 0);
void setMouseCallback(const String &window, void (*moved)(int, int, int, int, void *),
                      void *context = 0);

enum VideoCaptureAPIs {
  CAP_ANY,
  CAP_V4L = 200,
  CAP_V4L2 = 200,
  CAP_GSTREAMER = 1800,
  CAP_FFMPEG = 1900
};
enum VideoCaptureProperties {
  CAP_PROP_POS_MSEC,
  CAP_PROP_POS_FRAMES,
  CAP_PROP_FRAME_WIDTH = 3,
  CAP_PROP_FRAME_HEIGHT,
  CAP_PROP_FPS,
  CAP_PROP_FOURCC,
  CAP_PROP_FRAME_COUNT,
  CAP_PROP_BUFFERSIZE = 38
};
class VideoCapture {
public:
  VideoCapture();
  explicit VideoCapture(const String &path, int api = CAP_ANY);
  explicit VideoCapture(int camera, int api = CAP_ANY);
  ~VideoCapture();
  bool open(const String &path, int api = CAP_ANY);
  bool open(int camera, int api = CAP_ANY);
  bool isOpened() const;
  void release();
  bool grab();
  bool retrieve(OutputArray image, int flag = 0);
  bool read(OutputArray image);
  VideoCapture &operator>>(Mat &image);
  double get(int property) const;
  bool set(int property, double value);
};
class VideoWriter {
public:
  VideoWriter();
  VideoWriter(const String &path, int fourcc, double fps, Size size, bool color = true);
  VideoWriter(const String &path, int api, int fourcc, double fps, Size size, bool color = true);
  ~VideoWriter();
  bool open(const String &path, int fourcc, double fps, Size size, bool color = true);
  bool isOpened() const;
  void release();
  void write(InputArray image);
  VideoWriter &operator<<(const Mat &image);
  static int fourcc(char a, char b, char c, char d);
};
} // namespace cv
