// Stands in for OpenCV's headers, where a program spells out the folder that they are installed in.
#include <opencv2/opencv.hpp>
