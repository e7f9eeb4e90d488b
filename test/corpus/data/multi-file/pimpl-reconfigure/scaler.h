#pragma once
#include <memory>
class Scaler {
public:
  Scaler();
  ~Scaler();
  void configure(int width, int height);
  int blank();
private:
  struct Impl;
  std::unique_ptr<Impl> d;
};
