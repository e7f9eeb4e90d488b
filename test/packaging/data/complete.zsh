# complete.zsh FOLDER LINE: prints what FOLDER's completion offers at the end of LINE.
# zsh completes only in its line editor, so this types into one, on a terminal of its own.
offers=$(mktemp)
export offers folder=$1
zmodload zsh/zpty
zpty editor TERM=dumb zsh -f -i
zpty -w editor 'fpath=($folder $fpath); autoload -U compinit; compinit -u -D'
zpty -w editor 'compadd() {
  local -a found
  (( ${@[(I)-[ODA]]} )) || builtin compadd -O found "$@"
  print -rl -- $found >>$offers
  builtin compadd "$@"
}'
zpty -w editor 'offer() { _main_complete; exit }; zle -C offer complete-word offer; bindkey "^I" offer; print RE""ADY'
zpty -r editor ignored '*READY*'
zpty -w -n editor "$2"$'\t'
while zpty -r editor ignored; do :; done
sort -u $offers
rm $offers
