# Prints fish's completion.

function quoted(text) {
  gsub(/['\\]/, "\\\\&", text)
  return "'" text "'"
}

function arguments(v, o,    kind) {
  kind = offer(v, o)
  if (kind == "file") return " -r -F"
  if (kind == "folder") return " -x -a '(__fish_complete_directories)'"
  if (kind == "checks") return " -x -a '(__fish_complete_list , __cutidy_checks)'"
  if (kind == "words") return " -x -a " quoted(words)
  return value[v, o] != "" ? " -x" : ""
}

END {
  for (v = 1; v <= verbs; v++) verbNames = verbNames " " verb[v]
  print "# Completion for cutidy " version ". Generated from its --help.\n"
  print "function __cutidy_checks\n    string join \\n " checkNames "\nend\n"
  print "# A verb counts only as the first word.\nfunction __cutidy_verb_is"
  print "    set -l verb (commandline -opc)[2]"
  print "    contains -- \"$verb\"" verbNames "; or set verb " verb[1]
  print "    test $verb = $argv[1]\nend\n"
  print "complete -c cutidy -l help -d 'print the options'"
  for (v = 1; v <= verbs; v++) {
    print "\ncomplete -c cutidy -n 'test (count (commandline -opc)) = 1' -a " verb[v] " -d " quoted(summary[v])
    start = "complete -c cutidy -n '__cutidy_verb_is " verb[v] "'"
    if (!takesFiles(v)) print start " -f" (takesChecks(v) ? " -a '(__cutidy_checks)'" : "")
    for (o = 1; o <= options[v]; o++) {
      name = flag[v, o] ~ /^--/ ? " -l " substr(flag[v, o], 3) : " -s " substr(flag[v, o], 2)
      print start name arguments(v, o) " -d " quoted(help[v, o])
    }
  }
}
