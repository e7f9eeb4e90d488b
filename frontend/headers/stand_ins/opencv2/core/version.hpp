// Stands in for OpenCV's version. Every release has this header, so ours is read only if none is
// installed.
#pragma once
#define CUTIDY_OPENCV_IS_MISSING

#define CV_VERSION_MAJOR 4
#define CV_VERSION_MINOR 13
#define CV_VERSION_REVISION 0
#define CV_VERSION "4.13.0"
#define CV_MAJOR_VERSION CV_VERSION_MAJOR
#define CV_MINOR_VERSION CV_VERSION_MINOR
#define CV_SUBMINOR_VERSION CV_VERSION_REVISION
