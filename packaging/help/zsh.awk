# Prints zsh's completion.

function quoted(text) {
  gsub(/'/, "'\"'\"'", text)
  return "'" text "'"
}

function action(v, o,    kind) {
  kind = offer(v, o)
  if (kind == "file") return "_files"
  if (kind == "folder") return "_files -/"
  if (kind == "checks") return "_cutidy_globs"
  return kind == "words" ? "(" words ")" : " "
}

function specification(v, o,    text) {
  text = help[v, o]
  gsub(/[][]/, "\\\\&", text)
  if (value[v, o] == "") return flag[v, o] "[" text "]"
  return "*" flag[v, o] (flag[v, o] ~ /^--/ ? "=" : "") "[" text "]:" value[v, o] ":" action(v, o)
}

END {
  print "#compdef cutidy\n# Completion for cutidy " version ". Generated from its --help.\n"
  print "_cutidy_checks() {\n  compadd -- " checkNames "\n}\n"
  print "_cutidy_globs() {\n  compset -P '*,'\n  compset -P '-'\n  _cutidy_checks\n}\n"
  print "local -a verbs=("
  for (v = 1; v <= verbs; v++) print "  " quoted(verb[v] ":" summary[v])
  print ")\nlocal verb=" verb[1]
  print "if ((CURRENT == 2)); then\n  _describe verb verbs"
  print "elif ((${verbs[(I)${(b)words[2]}:*]})); then\n  verb=$words[2]\n  shift words\n  ((CURRENT--))\nfi\n"
  print "case $verb in"
  for (v = 1; v <= verbs; v++) {
    print "  " verb[v] ")\n    _arguments -S '--help[print the options]' \\"
    for (o = 1; o <= options[v]; o++) print "      " quoted(specification(v, o)) " \\"
    print "      " (takesChecks(v) ? "':check:_cutidy_checks'" : takesFiles(v) ? "'*:path:_files'" : "") " ;;"
  }
  print "esac"
}
