# Reads the help texts into tables, for the scripts beside this one to print at their END.
#
#   verb[v], summary[v], about[v], options[v]      for v in 1..verbs; the first is the default
#   flag[v, o], value[v, o], help[v, o]            for o in 1..options[v]; a switch has no value
#   check[c], purpose[c]                           for c in 1..checks

/^@version / { version = $3; next }
/^@(checks|verbs)$/ { section = $1; next }
/^@help / { section = "about"; current = number[$2]; next }

section == "@checks" && /^cuda-/ { check[++checks] = $1; checkNames = checkNames (checks > 1 ? " " : "") $1 }
section == "@checks" && /^ / { purpose[checks] = purpose[checks] trimmed($0) " " }

section == "@verbs" && /^ / {
  verb[number[$1] = ++verbs] = $1
  summary[verbs] = trimmed(substr($0, length($1) + 3))
}

section == "about" && /^Options:$/ { section = "options"; next }
section == "about" && /^Verbs:$/ { section = "verb list" }
section == "verb list" && /^$/ { section = "about"; next }
section == "about" { about[current] = about[current] $0 "\n" }

section == "options" && match($0, /^  (--[a-z-]+(=[^ ]+)?|-[a-z]( [A-Z]+)?) /) {
  o = ++options[current]
  help[current, o] = trimmed(substr($0, RLENGTH + 1))
  split(substr($0, 3, RLENGTH - 3), halves, /[= ]/)
  flag[current, o] = halves[1]
  value[current, o] = halves[2]
}

function trimmed(text) {
  gsub(/^ +| +$/, "", text)
  return text
}

# What can be offered as an option's value: "file", "folder", "checks", "words" (and then the
# global `words` has them), or "" for nothing.
function offer(v, o,    list) {
  if (value[v, o] ~ /^(FILE|COMMAND)$/) return "file"
  if (value[v, o] ~ /^(FOLDER|BUILD)$/) return "folder"
  if (value[v, o] == "GLOBS") return "checks"
  # The help lists choices as "a (default), b or c".
  if (!match(help[v, o], /[a-z]+ \(default\)(,? [a-z]+)+/)) return ""
  list = substr(help[v, o], RSTART, RLENGTH)
  gsub(/ \(default\)|,/, "", list)
  sub(/ or /, " ", list)
  words = list
  return "words"
}

function usage(v) {
  return substr(about[v], index(about[v], "Usage: "))
}

function takesChecks(v) {
  return usage(v) ~ /^[^\n]*CHECK/
}

function takesFiles(v) {
  return usage(v) ~ /^[^\n]*(\.\.\.|PATH|FILE)/
}
