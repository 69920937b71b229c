# Types each argument and a Tab into an interactive zsh, and prints the line that results.
# The current folder must hold the completion script, as `_burrow`.
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell 'fpath=($PWD $fpath); autoload -U compinit; compinit -u -D; bindkey -e'
zpty -w shell 'show() { print -r -- $BUFFER >>lines; BUFFER= }; zle -N show; bindkey "^T" show'
# Keys that are typed ahead of the line editor would be read by the terminal instead.
zpty -w shell 'PS1=rea${:-dy}'
zpty -r shell _ '*ready*'
for line; do zpty -w -n shell $line$'\t\C-t'; done
zpty -w shell exit
zpty -r shell >/dev/null
cat lines
