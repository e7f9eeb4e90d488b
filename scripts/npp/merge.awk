# Merges the sorted output of clauses.awk into one row for all the functions that share a contract.

BEGIN {
  FS = "\t"
  columns = 100
}

function put(text, separator, indent) {
  if (length(line separator text) > columns) {
    print line
    line = indent text
  } else {
    line = line separator text
  }
}

function flush(    i, n, parts) {
  if (names == 0)
    return
  line = prefix "{"
  for (i = 1; i <= names; ++i)
    put(name[i] (i < names ? "," : "}" suffix), "", "  ")
  n = split(body, parts, "|")
  put(parts[1], "", "  ")
  for (i = 2; i <= n; ++i)
    put(parts[i], " ", "  ")
  print line
  names = 0
}

{
  rest = $3
  ending = sub(/_Ctx$/, "", rest) ? "_Ctx" : ""
  if ($1 != body || $2 != prefix || ending != suffix)
    flush()
  body = $1
  prefix = $2
  suffix = ending
  name[++names] = rest
}

END {
  flush()
}
