# complete.fish FOLDER LINE: prints what FOLDER's completion offers at the end of LINE.
set fish_complete_path
source $argv[1]/cutidy.fish
complete -C $argv[2]
