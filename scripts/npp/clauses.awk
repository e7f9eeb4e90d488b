# Prints each function that it recognises as: parameters and clauses, prefix, rest of the name.

function add(clause) {
  clauses = clauses "|" clause
}

function emit(prefix,    i, list) {
  for (i = 1; i <= count; ++i)
    list = list (i > 1 ? ", " : "") \
           (clauses ~ "[^A-Za-z0-9_]" parameter[i] "[^A-Za-z0-9_]" ? parameter[i] : "_")
  print "(" list "):" clauses "\t" prefix "\t" substr(name, length(prefix) + 1)
}

function withoutContext(text) {
  sub(/_Ctx$/, "", text)
  return text
}

# What a function and its size query have in common: nppiMean_StdDev has nppiMeanStdDevGet...
function stem(text) {
  text = withoutContext(text)
  sub(/GetBuffer(Host)?Size/, "", text)
  gsub(/_/, "", text)
  return text
}

function isQuery(text) {
  return text ~ /GetBuffer(Host)?Size_/
}

function work() {
  if ("nLength" in position)
    return ", value=nLength"
  return roi == "" ? "" : ", value=" roi ".width*" roi ".height"
}

function describeAllocator(    parts, bytes) {
  split(name, parts, "_")
  bytes = (parts[2] + 0) / 8 * (parts[2] ~ /c$/ ? 2 : 1)
  if (name ~ /^npps/)
    add("allocate(result, device, bytes=" times(parameter[1], bytes) ", family=cudaMalloc)")
  else
    add("allocate(result, device, bytes=" times(parameter[1], bytes * substr(parts[3], 2)) \
        ", rows=" parameter[2] ", pitch=*" parameter[3] ", family=cudaMalloc)")
  emit(substr(name, 1, 4))
}

function describeQuery(    i, prefix, family, flavour) {
  for (i = 1; i <= count && parameter[i] !~ /BufferSize$/; ++i)
    continue
  if (i > count || work() == "")
    return
  match(name, /Size_/)
  prefix = substr(name, 1, RSTART + RLENGTH - 1)
  flavour = withoutContext(substr(name, length(prefix) + 1))
  family = stem(name) in served ? withoutContext(served[stem(name)]) : "any"
  sub("_" flavour "$", "_{}", family)
  add("query(*" parameter[i] ", family=" family work() ")")
  emit(prefix)
}

function addScratch(p) {
  if (!(stem(name) in queried) || work() == "")
    add("write(" p ", device, when=" p ")")
  else
    add("scratch(" p ", family=" substr(name, 1, 4) "{}" work() \
        (is("scratchIsOptional") ? ", when=" p : "") ")")
}

function addBuffer(verb, p, elements) {
  add(verb "(" p ", device" \
      (elements == "" ? "" : ", bytes=" (elements == 1 ? "" : elements "*") "element(" p ")") ")")
}

function addSignal(i,    p) {
  p = parameter[i]
  if (i > position["nLength"])
    addBuffer("write", p, 1)
  else if (p ~ /^p(Src[12]?|Dst|SrcDst)$/)
    addBuffer(p == "pSrcDst" ? "update" : p == "pDst" ? "write" : "read", p, "nLength")
}

function addHistogram(i,    channel) {
  if (depth[i] == 1)
    addBuffer("write", "pHist", "(nLevels - 1)")
  for (channel = 0; depth[i] == 2 && channel < length_[i] && channel < channelCount(); ++channel)
    addBuffer("write", "pHist[" channel "]", "(nLevels[" channel "] - 1)")
}

function channelCount() {
  return sourceLayout == "AC4" ? 3 : substr(sourceLayout, length(sourceLayout)) + 0
}

# The pointers of an image function that are not images.
function addOther(i,    p, mask) {
  p = parameter[i]
  mask = find("NppiSize", "o(Mask|Kernel)Size")
  if (p == "pHist")
    addHistogram(i)
  else if (depth[i] != 1)
    return
  else if (p ~ /^p(Kernel|Mask)$/)
    addBuffer("read", p, mask != "" ? mask ".width*" mask ".height" : find(".*", "nMaskSize"))
  else if (p ~ /^pConstants?$/ && operation ~ /DeviceC/)
    addBuffer("read", p, 1)
  else if (!isConst[i] && is("hasDeviceResults") && ("pDeviceBuffer" in position))
    addBuffer("write", p, length_[i] >= channelCount() && flags !~ /C/ ? channelCount() : 1)
}

function describeOperation(    i) {
  for (i = 1; i <= count; ++i) {
    if (depth[i] == 0)
      continue
    if (parameter[i] ~ /^p(Device|Scratch|DeviceMemory)?Buffer$/)
      addScratch(parameter[i])
    else if (name ~ /^npps/ && ("nLength" in position))
      addSignal(i)
    else if (!addImage(i))
      addOther(i)
  }
  if (clauses == "")
    return
  add("queue(" parameter[count] ".hStream)")
  emit(substr(name, 1, 4))
}

END {
  for (f = 1; f <= functionCount; ++f) {
    if (isQuery(functions[f]))
      queried[stem(functions[f])]
    else
      served[stem(functions[f])] = functions[f]
  }
  for (f = 1; f <= functionCount; ++f) {
    load(functions[f])
    clauses = ""
    roi = find("NppiSize", "o(SizeROI|ROI|RoiSize|DstSizeROI)")
    if (roi == "")
      roi = find("NppiSize", "oSrcROI")
    if (is("skipped"))
      continue
    if (operation == "Malloc")
      describeAllocator()
    else if (isQuery(name))
      describeQuery()
    else if (type[count] == "NppStreamContext")
      describeOperation()
  }
}
