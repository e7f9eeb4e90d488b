# complete.bash FOLDER LINE: prints what FOLDER's completion offers at the end of LINE.
source "$1/cutidy.bash"
# Readline splits at '=' as well as at spaces.
read -ra COMP_WORDS <<<"${2//=/ = }"
[[ $2 == *' ' ]] && COMP_WORDS+=('')
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
_cutidy
printf '%s\n' "${COMPREPLY[@]}"
