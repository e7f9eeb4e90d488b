#pragma once
namespace grid {
extern int ncell;
extern double *rho;
void allocate();
void release();
void load(const double *values);
double first();
}
