# bash completion for torchport
# shellcheck shell=bash

# The APIs in the module or class that a half-typed name is in, spelled as it is.
_torchport_apis() {
  if [[ $2 != *.* ]]; then
    printf '%s\n' torch nn F Tensor
    return
  fi
  local member
  "$1" explain "${2%.*}" --format json 2>/dev/null | sed -n 's/^      "api": "\(.*\)",$/\1/p' |
    while read -r member; do printf '%s\n' "${2%.*}.${member##*.}"; done
}

_torchport() {
  local program=$1 current=$2 previous=$3 command=${COMP_WORDS[1]} words
  # bash splits --format=json at the equals sign.
  [[ $current == = ]] && current=
  [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
  COMPREPLY=()

  if ((COMP_CWORD == 1)); then
    words='check fix explain verify server --help --lang --version'
  else
    case $command:$previous in
      *:--lang) words='en zh' ;;
      *:--target) words='paddle mindspore' ;;
      *:--style) words='faithful native' ;;
      check:--format) words='text json github sarif' ;;
      explain:--format) words='text markdown json' ;;
      verify:--format) words='text json' ;;
      *:--out | *:--clientProcessId | *:--against | *:--python | *:--tolerance | *-limit) return ;;
      *)
        case $command:$current in
          check:-*) words='--target --format --statistics --lang --help' ;;
          fix:-*) words='--target --diff --out --safe-only --style --lang --help' ;;
          explain:-*) words='--target --format --lang --help' ;;
          explain:*) words=$(_torchport_apis "$program" "$current") ;;
          verify:-*)
            words='--target --against --python --style --tolerance --time-limit --value-limit'
            words+=' --progress --format --lang --help'
            ;;
          server:*) words='--stdio --clientProcessId --lang --help' ;;
          *) return ;;
        esac
        ;;
    esac
  fi
  local word
  for word in $words; do
    [[ $word == "$current"* ]] && COMPREPLY+=("$word")
  done
  return 0
}

# With no other candidates, bash completes file names.
complete -o default -F _torchport torchport
