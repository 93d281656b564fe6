# shellcheck shell=bash
# Completes pegbox, pegbox-server and pegbox-table from their own --help, so it is never out of date.

_pegbox() {
  local program=$1 word=$2 previous=$3 help commands command='' each choices
  help=$("$program" --help 2>/dev/null)
  commands=$(sed -n '/^\(Commands\|Subcommands\):/,/^$/s/^  \([a-z][a-z]*\) .*/\1/p' <<<"$help")
  for each in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    [[ -n $command ]] || ! grep -qxF -- "$each" <<<"$commands" || command=$each
  done
  [[ -z $command ]] || help+=$'\n'$("$program" "$command" --help 2>/dev/null)

  # An option's line is such as "  -o,--output FILE" or "  --format {csv,jsonl}".
  local value
  value=$(grep -E '^  (-.,)?--' <<<"$help" | grep -F -- "$previous " | sed -n 's/^  [^ ]* \([^ ][^ ]*\).*/\1/p')
  if [[ $previous == --* && $value == \{* ]]; then
    choices=$(tr '{},' ' ' <<<"$value")
  elif [[ $previous == --* && -n $value ]]; then
    choices=''
  elif [[ $word == -* ]]; then
    choices=$(sed -n 's/^  \(-.,\)\{0,1\}\(--[a-z-]*\).*/\2/p' <<<"$help")
  elif [[ -z $command ]]; then
    choices=$commands
  else
    choices=$(sed -n 's/^  [A-Z]* {\([^}]*\)}.*/\1/p' <<<"$help" | tr , ' ')
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

# Where nothing else fits, a file's name does.
complete -o default -F _pegbox pegbox pegbox-server pegbox-table
