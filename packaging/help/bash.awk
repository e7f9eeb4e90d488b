# Prints bash's completion.

END {
  print "# Completion for cutidy " version ". Generated from its --help.\n"
  print "# Sets `options` and `offer` for a verb and for the option whose value is being typed, if any."
  print "_cutidy_look_up() {\n  case $1 in"
  for (v = 1; v <= verbs; v++) {
    verbNames = verbNames (v > 1 ? " " : "") verb[v]
    names = "--help"
    for (o = 1; o <= options[v]; o++)
      names = names " " flag[v, o] (value[v, o] != "" && flag[v, o] ~ /^--/ ? "=" : "")
    print "    " verb[v] ")\n      options='" names "'\n      case $2 in"
    for (o = 1; o <= options[v]; o++)
      if (value[v, o] != "")
        print "        " flag[v, o] ") offer='" (offer(v, o) == "words" ? "words " words : offer(v, o)) "' ;;"
    print "        *) offer='" (takesChecks(v) ? "checks" : takesFiles(v) ? "file" : "") "' ;;"
    print "      esac ;;"
  }
  print "  esac\n}\n"

  print "_cutidy() {"
  print "  local verbs='" verbNames "' verb=" verb[1] " options offer"
  print "  local checks='" checkNames "'"
  print "  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}"
  print "  [[ $COMP_CWORD -gt 1 && \" $verbs \" == *\" ${COMP_WORDS[1]} \"* ]] && verb=${COMP_WORDS[1]}"
  print "  # Bash makes a word of its own of '='."
  print "  if [[ $word == = ]]; then word=; elif [[ $before == = ]]; then before=${COMP_WORDS[COMP_CWORD - 2]}; fi"
  print "  _cutidy_look_up \"$verb\" \"$before\""
  print "  if [[ \" ${COMP_WORDS[*]:0:COMP_CWORD} \" == *' -- '* ]]; then"
  print "    offer='file'"
  print "  elif [[ $word == -* && \" $options \" != *\" $before= \"* ]]; then"
  print "    offer=\"words $options\""
  print "  fi"
  print "  COMPREPLY=()"
  print "  case $offer in"
  print "    file | folder)"
  print "      compopt -o filenames 2>/dev/null"
  print "      mapfile -t COMPREPLY < <("
  print "        ((COMP_CWORD == 1)) && compgen -W \"$verbs\" -- \"$word\""
  print "        compgen -A \"${offer/folder/directory}\" -- \"$word\""
  print "      ) ;;"
  print "    checks)"
  print "      local last=${word##*,}"
  print "      last=${last#-}"
  print "      mapfile -t COMPREPLY < <(compgen -P \"${word%\"$last\"}\" -W \"$checks\" -- \"$last\") ;;"
  print "    words*) mapfile -t COMPREPLY < <(compgen -W \"${offer#words }\" -- \"$word\") ;;"
  print "  esac"
  print "  [[ ${COMPREPLY[0]-} == *= ]] && compopt -o nospace 2>/dev/null"
  print "  return 0"
  print "}\n\ncomplete -F _cutidy cutidy"
}
