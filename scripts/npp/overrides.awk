# What NPP's prototypes do not say. Each pattern is matched against a whole operation.

BEGIN {
  # Their pointers lead to lists of descriptors, or to packed formats.
  override["skipped"] = ".*Batch.*|.*Contours.*|CompressedMarker.*|FusedAbsDiff|RGBA?|UYVP"
  override["oneChannelResult"] = "Compare.*"
  # The pointer is moved to one channel of the first pixel.
  override["selectsChannel"] = "Copy"
  override["transposes"] = "Transpose"
  override["growsByOne"] = "Integral|SqrIntegral"
  override["resultOfOtherSize"] = "SqrDistance.*|CrossCorr.*|CFAToRGBA?"
  override["threeByThree"] = "(Dilate|Erode)3x3|Filter((Prewitt|Scharr|Sobel)(Horiz|Vert)|Sharpen)"
  # Their taps are stored in reverse, so only a central anchor leaves no doubt about their reach.
  override["convolves"] = "Filter(Row|Column)?(32f)?"
  # Small masks need none.
  override["scratchIsOptional"] = "FilterMedian.*"
  # Outside the statistics, results such as a flood fill's region are the host's.
  override["hasDeviceResults"] = "Sum|Min.*|Max.*|Mean|Norm.*|DotProd|CountInRange|QualityIndex|" \
                                 "Average.*Error|MSE|PSNR|W?(MS)?SSIM"
}

function is(property) {
  return operation ~ "^(" override[property] ")$"
}
