# The clauses for a pointer to an image, or to an array of planes.

function times(term, factor) {
  if (term ~ / /)
    term = "(" term ")"
  return factor == 1 ? term : term "*" factor
}

function setArea(columns, lines) {
  width = columns
  height = lines
}

function setAreaTo(size) {
  setArea(size == "" ? "" : size ".width", size ".height")
}

# NPP clips a region to its image, so only a region that ends where the image does is certain.
function setClippedArea(size, corner, region) {
  setArea(corner ".x + " region ".width == " size ".width ? " size ".width : unknown",
          corner ".y + " region ".height == " size ".height ? " size ".height : unknown")
}

function findSourceArea(    size, rectangle, at) {
  size = find("NppiSize", "oSrcSize")
  rectangle = find("NppiRect", "oSrc(Rect)?ROI")
  at = find("NppiPoint", "oSrcOffset")
  if (size != "" && rectangle != "")
    setClippedArea(size, rectangle, rectangle)
  else if (size != "" && at != "" && roi != "")
    setArea(size ".width - " at ".x == " roi ".width ? " roi ".width : unknown",
            size ".height - " at ".y == " roi ".height ? " roi ".height : unknown")
  else if (size at != "")
    setAreaTo("")
  else if ((size = find("NppiSize", "oSrc(SizeROI|ROI|RoiSize)")) != "")
    setAreaTo(size)
  else
    setAreaTo(roi)
}

function findTargetArea(    size, rectangle) {
  size = find("NppiSize", "oDstSize")
  rectangle = find("NppiRect", "oDst(Rect)?ROI")
  if (is("resultOfOtherSize") || roi size rectangle == "")
    setAreaTo("")
  else if (is("transposes"))
    setArea(roi ".height", roi ".width")
  else if (is("growsByOne"))
    setArea(roi ".width + 1", roi ".height + 1")
  else if (size != "" && rectangle != "")
    setClippedArea(size, rectangle, rectangle)
  else if (rectangle != "")
    setArea(rectangle ".x + " rectangle ".width", rectangle ".y + " rectangle ".height")
  else
    setAreaTo(roi)
}

function centred(anchor, extent) {
  return is("convolves") ? "(2*" anchor " + 1 == " extent " ? " anchor " : unknown)" : anchor
}

# How many pixels a filter reads on each side of its region. Border variants stay in the image.
function findReach(    mask, anchor) {
  left = right = above = below = 0
  if (operation ~ /Border/)
    return 0
  if ((mask = find("NppiSize", "o(Mask|Kernel)Size")) != "" && ("oAnchor" in position)) {
    left = centred("oAnchor.x", mask ".width")
    above = centred("oAnchor.y", mask ".height")
    right = "(" mask ".width - 1 - " left ")"
    below = "(" mask ".height - 1 - " above ")"
  } else if (("nMaskSize" in position) && ("nAnchor" in position)) {
    anchor = centred("nAnchor", "nMaskSize")
    if (operation ~ /Row/) {
      left = anchor
      right = "(nMaskSize - 1 - " anchor ")"
    } else {
      above = anchor
      below = "(nMaskSize - 1 - " anchor ")"
    }
  } else if ("eMaskSize" in position) {
    # NPP_MASK_SIZE_3_X_3 and NPP_MASK_SIZE_5_X_5
    left = right = above = below = "(eMaskSize == 200 ? 1 : eMaskSize == 201 ? 2 : 0)"
  } else if (is("threeByThree")) {
    left = right = above = below = 1
  } else {
    return 0
  }
  return 1
}

function addPlane(verb, pointer, step, samples, lines, offset) {
  add(verb "(" pointer ", device, " (offset == "" ? "" : "offset=" offset ", ") \
      (samples == "" ? "" : "bytes=" samples "*element(" pointer "), rows=" lines ", ") \
      "pitch=" step ")")
}

function addPacked(verb, pointer, step, channels, isSource,    samples, pixel) {
  samples = width == "" ? "" : times(width, channels)
  if (width != "" && channels > 1 &&
      (flags ~ /C/ || (is("selectsChannel") && sourceLayout targetLayout ~ /C1/)))
    samples = "(" samples " - " channels - 1 ")"
  if (!isSource || !findReach()) {
    addPlane(verb, pointer, step, samples, height)
    return
  }
  # The region under the mask's first tap and under its last. One wider region would not fit a step.
  pixel = times("element(" pointer ")", channels)
  addPlane(verb, pointer, step, samples, height, "0 - " above "*" step " - " left "*" pixel)
  addPlane(verb, pointer, step, samples, height, below "*" step " + " right "*" pixel)
}

function addPlanes(verb, i, step, planes, isSource,    format, plane, samples, lines) {
  format = operation
  if (isSource)
    sub(/To[A-Z].*/, "", format)
  else
    sub(/.*To/, "", format)
  for (plane = 0; plane < planes && plane < length_[i]; ++plane) {
    samples = width == "" ? "" : times(width, 1)
    lines = height
    if (plane > 0 && samples != "") {
      if (format ~ /420|NV12|NV21/)
        lines = times(lines, 1) "/2"
      if (format ~ /411/)
        samples = ""
      else if (format ~ /42[02]/ && planes == 3)
        samples = samples "/2"
    }
    addPlane(verb, parameter[i] "[" plane "]", parameter[step] (depth[step] ? "[" plane "]" : ""),
             samples, lines)
  }
}

# Returns whether parameter `i` is an image.
function addImage(i,    p, step, verb, isSource, layout, channels) {
  p = parameter[i]
  step = parameter[i + 1] == "oSrcSize" ? i + 2 : i + 1
  if (parameter[step] !~ /Step$/ || sourceLayout == "")
    return 0
  isSource = p ~ /^[pa]Src[12]?$/ || (p == "pSrcY" && sourceLayout == "P2")
  verb = p == "pSrcDst" ? "update" : "read"
  layout = sourceLayout
  if (isSource) {
    findSourceArea()
  } else if (p ~ /^[pa]Dst$/ || (p == "pDstY" && targetLayout == "P2")) {
    verb = "write"
    layout = is("oneChannelResult") ? "C1" : targetLayout
    findTargetArea()
  } else if (p == "pSrcDst") {
    setAreaTo(roi)
  } else if (p ~ /^p(Mask|[XY]Map)$/) {
    layout = "C1"
    setAreaTo(roi)
  } else if (p == "pTpl") {
    setAreaTo(find("NppiSize", "oTplRoiSize"))
  } else {
    return 0
  }
  channels = substr(layout, length(layout)) + 0
  if (depth[i] == 2 && layout ~ /P/)
    addPlanes(verb, i, step, channels, verb != "write")
  else if (depth[i] == 1 && depth[step] == 0)
    addPacked(verb, p, parameter[step], layout ~ /P/ ? 1 : channels, isSource)
  return 1
}
