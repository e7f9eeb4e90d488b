// The tensors and layers of a network that TensorRT is to build.
#pragma once

#include "plugins.h"

namespace nvinfer1 {
enum class LayerType : int32_t {
  kCONVOLUTION,
  kFULLY_CONNECTED,
  kACTIVATION,
  kPOOLING,
  kLRN,
  kSCALE,
  kSOFTMAX,
  kDECONVOLUTION,
  kCONCATENATION,
  kELEMENTWISE,
  kPLUGIN,
  kUNARY,
  kPADDING,
  kSHUFFLE,
  kREDUCE,
  kTOPK,
  kGATHER,
  kMATRIX_MULTIPLY,
  kRAGGED_SOFTMAX,
  kCONSTANT,
  kRNN_V2,
  kIDENTITY,
  kPLUGIN_V2,
  kSLICE,
  kSHAPE,
  kPARAMETRIC_RELU,
  kRESIZE,
  kTRIP_LIMIT,
  kRECURRENCE,
  kITERATOR,
  kLOOP_OUTPUT,
  kSELECT,
  kFILL,
  kQUANTIZE,
  kDEQUANTIZE,
  kCONDITION,
  kCONDITIONAL_INPUT,
  kCONDITIONAL_OUTPUT,
  kSCATTER,
  kEINSUM,
  kASSERTION,
  kONE_HOT,
  kNON_ZERO,
  kGRID_SAMPLE,
  kNMS,
  kREVERSE_SEQUENCE,
  kNORMALIZATION,
  kCAST,
  kPLUGIN_V3,
  kSQUEEZE,
  kUNSQUEEZE,
  kCUMULATIVE,
  kDYNAMIC_QUANTIZE
};
enum class ActivationType : int32_t {
  kRELU,
  kSIGMOID,
  kTANH,
  kLEAKY_RELU,
  kELU,
  kSELU,
  kSOFTSIGN,
  kSOFTPLUS,
  kCLIP,
  kHARD_SIGMOID,
  kSCALED_TANH,
  kTHRESHOLDED_RELU,
  kGELU_ERF,
  kGELU_TANH
};
enum class PaddingMode : int32_t {
  kEXPLICIT_ROUND_DOWN,
  kEXPLICIT_ROUND_UP,
  kSAME_UPPER,
  kSAME_LOWER,
  kCAFFE_ROUND_DOWN,
  kCAFFE_ROUND_UP
};
enum class PoolingType : int32_t { kMAX, kAVERAGE, kMAX_AVERAGE_BLEND };
enum class ScaleMode : int32_t { kUNIFORM, kCHANNEL, kELEMENTWISE };
enum class ElementWiseOperation : int32_t {
  kSUM,
  kPROD,
  kMAX,
  kMIN,
  kSUB,
  kDIV,
  kPOW,
  kFLOOR_DIV,
  kAND,
  kOR,
  kXOR,
  kEQUAL,
  kGREATER,
  kLESS
};
enum class UnaryOperation : int32_t {
  kEXP,
  kLOG,
  kSQRT,
  kRECIP,
  kABS,
  kNEG,
  kSIN,
  kCOS,
  kTAN,
  kSINH,
  kCOSH,
  kASIN,
  kACOS,
  kATAN,
  kASINH,
  kACOSH,
  kATANH,
  kCEIL,
  kFLOOR,
  kERF,
  kNOT,
  kSIGN,
  kROUND,
  kISINF,
  kISNAN
};
enum class ReduceOperation : int32_t { kSUM, kPROD, kMAX, kMIN, kAVG };
enum class TopKOperation : int32_t { kMAX, kMIN };
enum class MatrixOperation : int32_t { kNONE, kTRANSPOSE, kVECTOR };
enum class GatherMode : int32_t { kDEFAULT, kELEMENT, kND };
enum class SampleMode : int32_t { kSTRICT_BOUNDS, kDEFAULT = 0, kWRAP, kCLAMP, kFILL, kREFLECT };
enum class InterpolationMode : int32_t { kNEAREST, kLINEAR, kCUBIC };
enum class ResizeCoordinateTransformation : int32_t { kALIGN_CORNERS, kASYMMETRIC, kHALF_PIXEL };
enum class ResizeSelector : int32_t { kFORMULA, kUPPER };
enum class ResizeRoundMode : int32_t { kHALF_UP, kHALF_DOWN, kFLOOR, kCEIL };
enum class FillOperation : int32_t { kLINSPACE, kRANDOM_UNIFORM, kRANDOM_NORMAL };
enum class ScatterMode : int32_t { kELEMENT, kND };
enum class LoopOutput : int32_t { kLAST_VALUE, kCONCATENATE, kREVERSE };
enum class TripLimit : int32_t { kCOUNT, kWHILE };
enum class RNNOperation : int32_t { kRELU, kTANH, kLSTM, kGRU };
enum class RNNDirection : int32_t { kUNIDIRECTION, kBIDIRECTION };
enum class RNNGateType : int32_t { kINPUT, kOUTPUT, kFORGET, kUPDATE, kRESET, kCELL, kHIDDEN };
using ResizeMode = InterpolationMode;
using SliceMode = SampleMode;
struct Permutation {
  int32_t order[Dims::MAX_DIMS];
};

// Gives `void setName(T)` and `T getName() const` for each name.
#define CUTIDY_PROPERTY(T, unused, Name)                                                           \
  void set##Name(T value);                                                                         \
  T get##Name() const;
#define CUTIDY_PROPERTIES(T, ...) CUTIDY_EACH(CUTIDY_PROPERTY, T, , __VA_ARGS__)

class ITensor : public INoCopy {
public:
  CUTIDY_PROPERTIES(const char *, Name)
  CUTIDY_PROPERTIES(Dims, Dimensions)
  CUTIDY_PROPERTIES(DataType, Type)
  CUTIDY_PROPERTIES(TensorLocation, Location)
  CUTIDY_PROPERTIES(TensorFormats, AllowedFormats)
  CUTIDY_CONST_METHODS(bool, (), isNetworkInput, isNetworkOutput, isShapeTensor, dynamicRangeIsSet)
  bool setDynamicRange(float least, float most);
};
class ILayer : public INoCopy {
public:
  CUTIDY_PROPERTIES(const char *, Name)
  CUTIDY_PROPERTIES(DataType, Precision)
  CUTIDY_CONST_METHODS(int32_t, (), getNbInputs, getNbOutputs)
  CUTIDY_CONST_METHODS(ITensor *, (int32_t index), getInput, getOutput)
  LayerType getType() const;
  void setInput(int32_t index, ITensor &tensor);
  void setOutputType(int32_t index, DataType type);
  DataType getOutputType(int32_t index) const;
};

#define CUTIDY_LAYER(Name, ...)                                                                    \
  class I##Name##Layer : public ILayer {                                                           \
  public:                                                                                          \
    __VA_ARGS__                                                                                    \
  };
#define CUTIDY_WINDOW                                                                              \
  CUTIDY_PROPERTIES(Dims, StrideNd, PaddingNd, PrePadding, PostPadding)                            \
  CUTIDY_PROPERTIES(DimsHW, Stride, Padding) CUTIDY_PROPERTIES(PaddingMode, PaddingMode)
#define CUTIDY_FILTER                                                                              \
  CUTIDY_WINDOW CUTIDY_PROPERTIES(Dims, KernelSizeNd, DilationNd)                                  \
      CUTIDY_PROPERTIES(int32_t, NbGroups, NbOutputMaps)                                           \
          CUTIDY_PROPERTIES(Weights, KernelWeights, BiasWeights)
CUTIDY_LAYER(Convolution, CUTIDY_FILTER CUTIDY_PROPERTIES(DimsHW, Dilation))
CUTIDY_LAYER(Deconvolution, CUTIDY_FILTER)
CUTIDY_LAYER(Pooling, CUTIDY_WINDOW CUTIDY_PROPERTIES(bool, AverageCountExcludesPadding))
CUTIDY_LAYER(Activation, CUTIDY_PROPERTIES(float, Alpha, Beta)
                             CUTIDY_PROPERTIES(ActivationType, ActivationType))
CUTIDY_LAYER(Scale, CUTIDY_PROPERTIES(int32_t, ChannelAxis))
CUTIDY_LAYER(SoftMax, CUTIDY_PROPERTIES(uint32_t, Axes))
CUTIDY_LAYER(Concatenation, CUTIDY_PROPERTIES(int32_t, Axis))
CUTIDY_LAYER(ElementWise, CUTIDY_PROPERTIES(ElementWiseOperation, Operation))
CUTIDY_LAYER(Unary, CUTIDY_PROPERTIES(UnaryOperation, Operation))
CUTIDY_LAYER(Reduce, CUTIDY_PROPERTIES(ReduceOperation, Operation))
CUTIDY_LAYER(Gather, CUTIDY_PROPERTIES(int32_t, GatherAxis, NbElementWiseDims)
                         CUTIDY_PROPERTIES(GatherMode, Mode))
CUTIDY_LAYER(Shuffle, CUTIDY_PROPERTIES(Permutation, FirstTranspose, SecondTranspose)
                          CUTIDY_PROPERTIES(Dims, ReshapeDimensions)
                              CUTIDY_PROPERTIES(bool, ZeroIsPlaceholder))
CUTIDY_LAYER(Slice, CUTIDY_PROPERTIES(Dims, Start, Size, Stride) CUTIDY_PROPERTIES(SliceMode, Mode))
CUTIDY_LAYER(Resize,
             CUTIDY_PROPERTIES(Dims, OutputDimensions) CUTIDY_PROPERTIES(ResizeMode, ResizeMode)
                 CUTIDY_PROPERTIES(bool, AlignCorners)
                     CUTIDY_PROPERTIES(ResizeCoordinateTransformation, CoordinateTransformation)
                         CUTIDY_PROPERTIES(ResizeSelector, SelectorForSinglePixel)
                             CUTIDY_PROPERTIES(ResizeRoundMode,
                                               NearestRounding) void setScales(const float *scales,
                                                                               int32_t count);)
CUTIDY_LAYER(GridSample,
             CUTIDY_PROPERTIES(InterpolationMode, InterpolationMode)
                 CUTIDY_PROPERTIES(bool, AlignCorners) bool setSampleMode(SampleMode mode);)
CUTIDY_LAYER(Normalization, CUTIDY_PROPERTIES(float, Epsilon) CUTIDY_PROPERTIES(int32_t, NbGroups)
                                CUTIDY_PROPERTIES(DataType, ComputePrecision))
CUTIDY_LAYER(Fill, CUTIDY_PROPERTIES(double, Alpha, Beta))
CUTIDY_LAYER(Quantize, CUTIDY_PROPERTIES(int32_t, Axis))
CUTIDY_LAYER(Dequantize, CUTIDY_PROPERTIES(int32_t, Axis))
CUTIDY_LAYER(Scatter, CUTIDY_PROPERTIES(int32_t, Axis))
CUTIDY_LAYER(LoopOutput, CUTIDY_PROPERTIES(int32_t, Axis))
CUTIDY_LAYER(Constant, CUTIDY_PROPERTIES(Weights, Weights))
CUTIDY_LAYER(PluginV2, IPluginV2 &getPlugin();)
CUTIDY_LAYER(RNNv2,
             CUTIDY_PROPERTIES(RNNDirection, Direction)
                 CUTIDY_FUNCTIONS(void, (int32_t layer, RNNGateType gate, bool isW, Weights values),
                                  setWeightsForGate, setBiasForGate))
#define CUTIDY_PLAIN_LAYER(a, b, Name) CUTIDY_LAYER(Name)
CUTIDY_EACH(CUTIDY_PLAIN_LAYER, , , Cast, Einsum, FullyConnected, Identity, Iterator, LRN,
            MatrixMultiply, OneHot, Padding, ParametricReLU, PluginV3, Recurrence, Select, Shape,
            TopK, TripLimit)
#undef CUTIDY_PLAIN_LAYER
#undef CUTIDY_FILTER
#undef CUTIDY_WINDOW
#undef CUTIDY_LAYER

class ILoop : public INoCopy {
public:
  IRecurrenceLayer *addRecurrence(ITensor &initial);
  ITripLimitLayer *addTripLimit(ITensor &tensor, TripLimit limit);
  IIteratorLayer *addIterator(ITensor &tensor, int32_t axis = 0, bool reverse = false);
  ILoopOutputLayer *addLoopOutput(ITensor &tensor, LoopOutput kind, int32_t axis = 0);
};
} // namespace nvinfer1
