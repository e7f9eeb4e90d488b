// The number of images is 0 only until the user has called resize.
__global__ void draw() {}

class Canvas {
public:
  Canvas() : images_(0) {}
  void resize(int images) { images_ = images; }
  void render() { draw<<<dim3(1, 1, images_), 32>>>(); }

private:
  int images_;
};

class Renderer {
public:
  Renderer() : canvas_(new Canvas()) { cudaFree(nullptr); }
  ~Renderer() { delete canvas_; }
  void resize(int images) { canvas_->resize(images); }
  void render() { canvas_->render(); }

private:
  Canvas *canvas_;
};
