# Prints the man page.

# Keeps roff from reading the text as requests or escapes, and from changing its punctuation.
function plain(text,    result, at, character) {
  for (at = 1; at <= length(text); at++) {
    character = substr(text, at, 1)
    result = result (character in escape ? escape[character] : character)
  }
  return (result ~ /^\./ ? "\\&" : "") result
}

function item(term, text) {
  print ".TP\n" term "\n" plain(trimmed(text))
}

function isUsage(line) {
  return line ~ /^(Usage:|      ) cutidy /
}

function printAbout(v,    lines, count, at, opened) {
  count = split(about[v], lines, "\n")
  for (at = 1; at <= count; at++) {
    if (lines[at] == "" || isUsage(lines[at])) {
      opened = opened ? "paragraph" : ""
      continue
    }
    if (opened == "paragraph") print ".PP"
    opened = "text"
    print plain(lines[at])
  }
}

END {
  escape["\\"] = "\\e"; escape["-"] = "\\-"; escape["'"] = "\\(aq"; escape["`"] = "\\(ga"; escape["~"] = "\\(ti"
  print ".TH CUTIDY 1 \"\" \"cutidy " version "\" \"User Commands\"\n.nh\n.ad l"
  print ".SH NAME\ncutidy \\- linter and sanitizer for CUDA host code\n.SH SYNOPSIS\n.nf"
  for (v = 1; v <= verbs; v++) {
    count = split(about[v], lines, "\n")
    for (at = 1; at <= count; at++)
      if (isUsage(lines[at])) print "\\fBcutidy\\fR" plain(substr(lines[at], length("Usage: cutidy") + 1))
  }
  print ".fi\n.SH DESCRIPTION"
  print "Options take one dash or two, and a value after = or a space."
  print "A verb counts only as the first word."
  for (v = 1; v <= verbs; v++) {
    print ".SS cutidy " verb[v]
    printAbout(v)
    for (o = 1; o <= options[v]; o++) {
      argument = value[v, o] == "" ? "" : (flag[v, o] ~ /^--/ ? "=" : " ") "\\fI" value[v, o] "\\fR"
      item("\\fB" plain(flag[v, o]) "\\fR" argument, help[v, o])
    }
  }
  print ".SH CHECKS"
  for (c = 1; c <= checks; c++) item(".B " plain(check[c]), purpose[c])
  print ".SH ENVIRONMENT"
  item(".BR CUDA_PATH \", \" CUDA_HOME", "Where to look for a toolkit. With none, bundled declarations stand in.")
  item(".B XDG_CACHE_HOME", "The folder that holds the cache, in place of ~/.cache.")
  item(".B NO_COLOR", "Turns colour off.")
  print ".SH FILES"
  item(".I .cutidy", "Settings, in YAML with clang-tidy's key names. The nearest one above a file applies.")
  item(".I compile_commands.json", "The flags of each file. Without one, they are guessed.")
  print ".SH SEE ALSO\n.BR clang\\-tidy (1)\n.PP"
  print "The manual is in\n.IR share/doc/cutidy ,\nbeside the program\\(aqs\n.I bin\nfolder."
}
