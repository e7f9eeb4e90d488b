# Reads one declaration a line, and takes NPP's prototypes apart.

match($0, /npp[is][A-Za-z0-9_]+ *\([^()]*\) *$/) {
  text = substr($0, RSTART)
  name = text
  sub(/ *\(.*/, "", name)
  sub(/^[^(]*\(/, "", text)
  sub(/\) *$/, "", text)
  functions[++functionCount] = name
  parametersOf[name] = text
}

# Makes `called` the current function: `name`, and `count` parameters with their properties.
function load(called,    parts, i, text) {
  name = called
  split("", position)
  count = split(parametersOf[name], parts, ",")
  for (i = 1; i <= count; ++i) {
    text = parts[i]
    isConst[i] = text ~ /^ *const /
    length_[i] = match(text, /\[[0-9]+\]/) ? substr(text, RSTART + 1, RLENGTH - 2) + 0 : 0
    depth[i] = gsub(/\*|\[[0-9]*\]/, " ", text)
    sub(/ +$/, "", text)
    match(text, /[A-Za-z0-9_]+$/)
    parameter[i] = substr(text, RSTART)
    type[i] = substr(text, 1, RSTART - 1)
    gsub(/const| /, "", type[i])
    position[parameter[i]] = i
  }
  parameter[count + 1] = parameter[count + 2] = ""
  splitName()
}

# nppiCopy_8u_C3P3R_Ctx has the operation Copy, and goes from layout C3 to layout P3.
function splitName(    parts, n, i) {
  n = split(substr(name, 5), parts, "_")
  operation = parts[1]
  sourceLayout = targetLayout = flags = ""
  for (i = 2; i <= n; ++i) {
    if (parts[i] !~ /^(A?C[1-4]|P[2-4])(A?C[1-4]|P[2-4])?[CIM]*R(Sfs)?$/)
      continue
    match(parts[i], /^(A?C|P)[1-4]/)
    sourceLayout = targetLayout = substr(parts[i], 1, RLENGTH)
    flags = substr(parts[i], RLENGTH + 1)
    if (match(flags, /^(A?C|P)[1-4]/)) {
      targetLayout = substr(flags, 1, RLENGTH)
      flags = substr(flags, RLENGTH + 1)
    }
  }
}

# The first parameter of that type whose name matches.
function find(wantedType, pattern,    i) {
  for (i = 1; i <= count; ++i)
    if (depth[i] == 0 && type[i] ~ "^(" wantedType ")$" && parameter[i] ~ "^(" pattern ")$")
      return parameter[i]
  return ""
}
