#pragma once

#include "analysis/models/model_call.h"

namespace cutidy::analysis {

// The models that `registry.cpp` lists. Each returns false for a call that it does not cover.
bool callVector(const ModelCall &model);
bool callSmartPointer(const ModelCall &model);
bool callDevicePointer(const ModelCall &model);
bool callFunction(const ModelCall &model);
bool callMap(const ModelCall &model);
bool callCursor(const ModelCall &model);
bool callExtreme(const ModelCall &model);
bool callSwap(const ModelCall &model);
bool callPointerCast(const ModelCall &model);
bool callFramework(const ModelCall &model);
bool startThread(const ModelCall &model);
bool makeShared(const ModelCall &model);

void destroyVector(Machine &machine, States &states, ir::Register address, const ir::Type *vector);
void destroyTensor(Machine &machine, States &states, ir::Register address, const ir::Type *type);
void destroyMap(Machine &machine, States &states, ir::Register address, const ir::Type *map);
void destroyFunction(Machine &machine, States &states, ir::Register address,
                     const ir::Type *function);
void destroySmartPointer(Machine &machine, States &states, ir::Register address,
                         const ir::Type *owner);

/// Calls what the `std::function` at `address` holds.
void callStored(Machine &machine, States &states, ir::Register address, const ir::Call &call);

} // namespace cutidy::analysis
