# Bash completion for parley and parleyd. Commands, actions and options are read from the program's --help.
# shellcheck shell=bash

_parley_offer() { mapfile -t COMPREPLY < <(compgen -W "$1" -- "$2"); }

# An empty COMPREPLY makes bash offer files.
_parley() {
  local program=${1/#\~\//$HOME/} word=$2 previous=$3 command=() help
  COMPREPLY=()
  if [[ ${program##*/} != parleyd ]]; then
    if ((COMP_CWORD == 1)); then
      help=$("$program" --help 2>/dev/null)
      _parley_offer "$(sed -n 's/^  \([a-z][a-z-]*\)  .*/\1/p' <<<"$help") --help --version" "$word"
      return
    fi
    command=("${COMP_WORDS[1]}")
  fi
  help=$("$program" "${command[@]}" --help 2>/dev/null) || return 0

  # A row such as "  --config FILE  The configuration" shows that the option takes a value.
  previous=${previous/#--/-}
  [[ $previous == -* && $help == *$'\n'"  -$previous "[A-Z]* ]] && return

  if [[ $word == -* ]]; then
    _parley_offer "$(sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p' <<<"$help")" "$word"
    return
  fi

  # The usage line shows actions as "import|export".
  local actions typed
  actions=$(sed -n '1s/.*\[OPTION\]\.\.\. \([a-z-]*|[a-z|-]*\).*/\1/p' <<<"$help")
  for typed in "${COMP_WORDS[@]:0:COMP_CWORD}"; do
    [[ "|$actions|" == *"|$typed|"* ]] && return
  done
  _parley_offer "${actions//|/ }" "$word"
}

complete -o default -F _parley parley parleyd
