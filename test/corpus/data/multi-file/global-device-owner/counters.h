#pragma once
class Counters {
public:
  ~Counters();
  void open();
  void close();
  int hit();
private:
  int *slots_ = nullptr;
};
extern Counters gCounters;
